import { stopCodes, type AccountStatus, type Stop } from "../../shared/account.ts";
import { messageOf, type Failure } from "../../shared/errors.ts";
import { readAccount, writeAccount, type Account } from "../store/account.ts";
import type { Config } from "../store/config.ts";
import { afterSend, slowed } from "../store/pace.ts";

const hourMs = 60 * 60 * 1000;
/** A banner rounds its end down to the minute. An end that is further past means a wrong clock. */
const overdue = { withinMs: 2 * 60 * 1000, holdMs: 10_000 };

/** `assumedMs` is how long a stop lasts when the site names no end. */
const stops = {
  ACCOUNT_MUTED: { assumedMs: 24 * hourMs, message: "DeepSeek has muted this account." },
  QUOTA_EXHAUSTED: { assumedMs: 3 * hourMs, message: "The account's DeepSeek quota is used up." },
};

export type AccountState = Awaited<ReturnType<typeof loadAccountState>>;

/** The account's sends and its stop, kept on disk so that they hold across restarts. */
export async function loadAccountState(dataDir: string, onChange: () => void) {
  let account = await readAccount(dataDir);
  let saving = Promise.resolve();
  /** Fires `halt` when a stop begins. */
  const events = new EventTarget();

  function update(next: Account): void {
    account = next;
    saving = writeAccount(dataDir, account).catch((error: unknown) =>
      console.error(messageOf(error)),
    );
    onChange();
  }

  function halt(code: Stop["code"], message: string, until: string | undefined): void {
    const since = Date.now();
    const current =
      account.stop && Date.parse(account.stop.retry_at) > since ? account.stop : undefined;
    if (current?.code === "ACCOUNT_MUTED" && code !== "ACCOUNT_MUTED") return;
    const known = [until, current?.code === code ? current.retry_at : undefined];
    const isEnding = until && since - Date.parse(until) < overdue.withinMs;
    const retry_at =
      known.find((time) => time && Date.parse(time) > since) ??
      new Date(since + (isEnding ? overdue.holdMs : stops[code].assumedMs)).toISOString();
    update({ ...account, stop: { code, message, since, retry_at } });
    events.dispatchEvent(new Event("halt"));
  }

  const resume = () => update({ ...account, stop: undefined, resumed_at: Date.now() });

  return {
    events,
    account: () => account,
    saved: () => saving,
    countSend: (pace: Config["pace"]) => update(afterSend(account, pace, Date.now())),
    slow: (pace: Config["pace"], count: number) => update(slowed(account, pace, Date.now(), count)),
    resume,

    /** Whether a notice that the page has shown since `time` is that of a stop which has ended. */
    isOver({ code }: Failure, time: number): boolean {
      const ends = [account.resumed_at ?? 0, Date.parse(account.stop?.retry_at ?? "")];
      return code in stops && ends.some((end) => time <= end && end <= Date.now());
    },

    /** Returns whether the failure stops the account. */
    noteFailure({ code, message, retry_at }: Failure): boolean {
      const stopping = stopCodes.find((candidate) => candidate === code);
      if (stopping) halt(stopping, message, retry_at);
      return stopping !== undefined;
    },

    noteStatus(status: AccountStatus): void {
      for (const code of stopCodes) {
        const restriction = status[code];
        // A request that left before the stop began says nothing about it.
        const isOver =
          restriction === false &&
          account.stop?.code === code &&
          status.asked_at > account.stop.since;
        if (isOver) resume();
        if (restriction) halt(code, stops[code].message, restriction.retry_at);
      }
    },
  };
}
