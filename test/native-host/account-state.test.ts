import { expect, test } from "vitest";
import { loadAccountState } from "../../bridge/native-host/account-state.ts";
import { defaultConfig } from "../../bridge/store/config.ts";
import { afterSend, msUntilNextSend, refusalOf } from "../../bridge/store/pace.ts";
import { scratchFolder } from "../scratch.ts";

const { pace } = defaultConfig();
const noon = new Date(2027, 0, 5, 12).getTime();
const rested = { day: "", sends: 0, rested_at: 0 };

test("by default six sends go at once, and then one every ten seconds", () => {
  let [account, now] = [rested, noon];
  const waits = Array.from({ length: 9 }, () => {
    const wait = msUntilNextSend(account, pace, now);
    account = afterSend(account, pace, (now += wait));
    return wait / 1000;
  });
  expect(waits).toEqual([0, 0, 0, 0, 0, 0, 10, 10, 10]);
  expect(msUntilNextSend(account, pace, now - 86_400_000)).toBe(10_000);
});

test("the day's budget comes back at midnight", () => {
  const spent = { ...afterSend(rested, pace, noon), sends: 300 };
  const midnight = new Date(2027, 0, 6);
  expect(refusalOf(spent, pace, noon).details.retry_at).toBe(midnight.toISOString());
  expect(refusalOf(spent, pace, midnight.getTime())).toBeUndefined();
});

test("a mute ends at its time or on a later status, and on nothing else", async () => {
  const dataDir = scratchFolder();
  const accountState = await loadAccountState(dataDir, () => {});
  const stopAt = (now = Date.now()) => refusalOf(accountState.account(), pace, now)?.code;
  const end = Date.now() + 60_000;
  accountState.noteFailure({
    code: "ACCOUNT_MUTED",
    message: "",
    retry_at: new Date(end).toISOString(),
  });
  accountState.noteFailure({ code: "QUOTA_EXHAUSTED", message: "" });
  accountState.noteStatus({ asked_at: Date.now() - 1000, ACCOUNT_MUTED: false });
  accountState.noteStatus({ asked_at: Date.now() + 1000, QUOTA_EXHAUSTED: false });
  expect([stopAt(), stopAt(end)]).toEqual(["ACCOUNT_MUTED", undefined]);

  await accountState.saved();
  expect((await loadAccountState(dataDir, () => {})).account().stop.code).toBe("ACCOUNT_MUTED");
  accountState.noteStatus({ asked_at: Date.now() + 1000, ACCOUNT_MUTED: false });
  expect(stopAt()).toBeUndefined();
  await accountState.saved();
});

test("a mute whose end has just passed holds for seconds, and one long past for a day", async () => {
  const accountState = await loadAccountState(scratchFolder(), () => {});
  const isMutedInAMinute = (agoMs) => {
    accountState.resume();
    const retry_at = new Date(Date.now() - agoMs).toISOString();
    accountState.noteFailure({ code: "ACCOUNT_MUTED", message: "", retry_at });
    return refusalOf(accountState.account(), pace, Date.now() + 60_000) !== undefined;
  };
  expect([30_000, 8 * 3_600_000].map(isMutedInAMinute)).toEqual([false, true]);
  await accountState.saved();
});
