import * as z from "zod/mini";
import { stopCodes, type AccountStatus, type Stop } from "../../../shared/account.ts";
import type { ErrorCode } from "../../../shared/errors.ts";
import { envelope, isoTime, maybe, readJson } from "./json.ts";
import { replyError } from "./site-errors.ts";
import { watchTraffic } from "./traffic.ts";

const quota = z.object({
  model_type: maybe(z.string()),
  is_exhausted: z.boolean(),
  reset_at: maybe(z.number()),
});
const status = z.object({
  mute: maybe(z.nullable(z.object({ mute_until: maybe(z.number()) }))),
  quotas: maybe(z.array(quota)),
});

/** The models that a turn can use. Another's quota is not our concern. */
const ourModels = [undefined, "default", "vision"];

/** What a `chat/status` reply says about a mute and the quota. */
export function readAccountStatus(text: string, askedAt: number): AccountStatus | undefined {
  const { data } = status.safeParse(readJson(envelope, text)?.data?.biz_data);
  if (!data) return undefined;
  const { mute, quotas } = data;
  const spent = quotas?.find(
    ({ model_type, is_exhausted }) => is_exhausted && ourModels.includes(model_type),
  );
  return {
    asked_at: askedAt,
    ACCOUNT_MUTED: mute === null ? false : mute && { retry_at: isoTime(mute.mute_until) },
    QUOTA_EXHAUSTED: spent ? { retry_at: isoTime(spent.reset_at) } : quotas && false,
  };
}

/** The mute or spent quota that this page has heard of. Any notice of one is no newer than `at`. */
export const heardStop: { code?: Stop["code"]; at: number } = { at: performance.timeOrigin };

export function noteStop(heard: ErrorCode | undefined): void {
  const code = stopCodes.find((stopCode) => stopCode === heard);
  if (code) Object.assign(heardStop, { code, at: Date.now() });
}

/** Listens all the time, since a mute can come in the reply to a send that nobody waits for. */
export function watchAccount(onStatus: (status: AccountStatus) => void): void {
  watchTraffic((kind) => {
    if (kind !== "status" && kind !== "completion" && kind !== "upload") return undefined;
    const askedAt = Date.now();
    let reply = "";
    return {
      data(text) {
        // A stream is no reply of this kind, and is not kept.
        if (/^\s*(?:\{|$)/.test(reply)) reply += text;
      },
      end() {
        const error = replyError(reply, 200, kind === "completion" ? kind : "other", "SITE_BUSY");
        const status: AccountStatus | false | undefined =
          error?.code === "ACCOUNT_MUTED"
            ? { asked_at: askedAt, ACCOUNT_MUTED: { retry_at: error.details.retry_at } }
            : kind === "status" && readAccountStatus(reply, askedAt);
        if (!status) return;
        noteStop(stopCodes.find((code) => status[code]));
        onStatus(status);
      },
    };
  });
}
