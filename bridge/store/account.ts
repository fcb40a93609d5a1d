import * as z from "zod";
import { stop } from "../../shared/account.ts";
import { collection } from "./collection.ts";

const account = {
  /** The local date that `sends` counts. */
  day: z.string(),
  sends: z.int(),
  /** When the pace has made up for every send so far, in milliseconds since the epoch. */
  rested_at: z.number(),
  stop: z.optional(stop),
  /** When a stop was last ended ahead of its time. */
  resumed_at: z.optional(z.number()),
};
export type Account = z.infer<z.ZodObject<typeof account>>;

const records = collection("account", account);

export async function readAccount(dataDir: string): Promise<Account> {
  return (await records.get(dataDir, "state")) ?? { day: "", sends: 0, rested_at: 0 };
}

/** Only the native host writes it. */
export function writeAccount(dataDir: string, state: Account): Promise<void> {
  return records.put(dataDir, "state", state);
}

export function localDay(now = Date.now()): string {
  const date = new Date(now);
  return `${date.getFullYear()}-${date.getMonth() + 1}-${date.getDate()}`;
}

export function sendsToday({ day, sends }: Account, now = Date.now()): number {
  return day === localDay(now) ? sends : 0;
}
