import { VisionError } from "../../shared/errors.ts";
import { localDay, sendsToday, type Account } from "./account.ts";
import type { Config } from "./config.ts";

type Pace = Config["pace"];

const intervalMs = (pace: Pace) => 60_000 / pace.per_minute;

/** A token bucket in one number: each send moves `rested_at` on by an interval. */
function owedMs({ rested_at }: Account, pace: Pace, now: number): number {
  // The cap keeps a clock that was set back, or a pace that was raised, from causing a long wait.
  return Math.min(Math.max(rested_at - now, 0), pace.burst * intervalMs(pace));
}

export function msUntilNextSend(account: Account, pace: Pace, now: number): number {
  return Math.max(owedMs(account, pace, now) - (pace.burst - 1) * intervalMs(pace), 0);
}

/** Uses up `count` places in the burst, without counting toward the day's sends. */
export function slowed(account: Account, pace: Pace, now: number, count: number): Account {
  const owed = owedMs(account, pace, now) + count * intervalMs(pace);
  return { ...account, rested_at: now + Math.min(owed, pace.burst * intervalMs(pace)) };
}

export function afterSend(account: Account, pace: Pace, now: number): Account {
  const sends = sendsToday(account, now) + 1;
  return { ...slowed(account, pace, now, 1), day: localDay(now), sends };
}

/** Why nothing may be sent now, if there is a reason that waiting a moment would not remove. */
export function refusalOf(account: Account, pace: Pace, now: number): VisionError | undefined {
  const { stop } = account;
  if (stop && Date.parse(stop.retry_at) > now) {
    return new VisionError(stop.code, stop.message, { retry_at: stop.retry_at });
  }
  if (sendsToday(account, now) < pace.per_day) return undefined;
  const midnight = new Date(new Date(now).setHours(24, 0, 0, 0));
  return new VisionError("DAILY_BUDGET_REACHED", `Today's ${pace.per_day} sends are spent.`, {
    retry_at: midnight.toISOString(),
  });
}
