import { afterEach, expect, test } from "vitest";
import { readAccount } from "../../bridge/store/account.ts";
import { useRig } from "./use-rig.ts";
import { closeOtherTabs, inWorker, openOwnTab, userIn } from "./user.ts";

const rig = useRig();
afterEach(async () => {
  await closeOtherTabs(rig);
  if ((await readAccount(rig.dataDir)).stop) await rig.cli("resume");
});

const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 50 });
const inSeconds = (seconds) => Math.round(Date.now() / 1000) + seconds;
const isReady = async () => (await rig.call({ action: "health" })).ready;
const badge = () => soon(() => inWorker(rig, "chrome.action.getBadgeText({})"));

const notices = {
  "a mute's banner": (until) => ({ mutedUntil: until }),
  "a quota's dialog": (until) => ({ exhaustedUntil: until, alert: "Come back later." }),
};

test.each([
  ["a mute's banner", "its time"],
  ["a mute's banner", "Resume"],
  ["a quota's dialog", "Resume"],
])("%s that is still in the page does not outlive %s", async (notice, end) => {
  await rig.ask();
  await rig.site.set({ status: notices[notice](inSeconds(end === "Resume" ? 3600 : 3)) });
  await soon(async () => (await readAccount(rig.dataDir)).stop).toBeDefined();
  rig.site.setQuietly({ status: {} });
  if (end === "Resume") await rig.cli("resume");
  await soon(isReady).toBe(true);
  expect(await rig.ask()).toMatchObject({ status: "completed", sends: 1 });
});

test("the badge clears when the user signs in from a new tab, with the work tab closed", async () => {
  await rig.site.set({ signedOut: true });
  expect((await rig.ask()).error.code).toBe("LOGIN_OR_COMPOSER_NOT_VERIFIED");
  await badge().toBe("!");
  await fetch(`${rig.devtools()}/json/new?about:blank`, { method: "PUT" });
  await (await userIn(rig)).close();
  rig.site.setQuietly({ signedOut: false });
  await openOwnTab(rig);
  await badge().toBe("");
  expect(rig.site.openTabs()).toBe(1);
});

test("the badge clears when a human check is passed", async () => {
  await rig.ask();
  await rig.site.act({ type: "humanCheck", visible: true });
  expect((await rig.ask()).error.code).toBe("HUMAN_CHECK_REQUIRED");
  await badge().toBe("!");
  await rig.site.act({ type: "humanCheck", visible: false });
  await badge().toBe("");
});
