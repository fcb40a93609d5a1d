import * as z from "zod/mini";
import { VisionError, type ErrorCode } from "../../../shared/errors.ts";
import { noticeCode } from "../texts.ts";
import { envelope, isoTime, maybe, readJson, type Envelope } from "./json.ts";
import type { Hint } from "./stream.ts";

const finishReasons = new Map<string, ErrorCode>([
  ["rate_limit_reached", "RATE_LIMITED"],
  ["parallel_chat_limit", "SITE_BUSY"],
  ["generation_timeout", "SITE_BUSY"],
  ["backend_err", "SITE_BUSY"],
  ["expert_busy_use_default", "SITE_BUSY"],
  ["generation_err", "ANSWER_INCOMPLETE"],
  ["context_length_exceeded", "PROMPT_TOO_LONG"],
  ["input_exceeds_limit", "PROMPT_TOO_LONG"],
  ["content_filter", "ANSWER_REFUSED"],
]);

/** The envelope's own `code`, the same at every endpoint. */
const topCodes: Record<number, ErrorCode> = {
  40002: "LOGIN_OR_COMPOSER_NOT_VERIFIED",
  40003: "LOGIN_OR_COMPOSER_NOT_VERIFIED",
  40012: "ACCOUNT_MUTED",
  40029: "HUMAN_CHECK_REQUIRED",
  40300: "HUMAN_CHECK_REQUIRED",
  40301: "HUMAN_CHECK_REQUIRED",
  40303: "HUMAN_CHECK_REQUIRED",
  40304: "HUMAN_CHECK_REQUIRED",
  50006: "ACCOUNT_MUTED",
};

/** `biz_code`, as a completion gives it. Other endpoints number theirs differently. */
const completionCodes: Record<number, ErrorCode> = {
  1: "SESSION_MISMATCH",
  2: "SESSION_MISMATCH",
  3: "PROMPT_TOO_LONG",
  5: "ACCOUNT_MUTED",
  7: "ANSWER_INCOMPLETE",
  8: "ANSWER_INCOMPLETE",
  9: "UPLOAD_FAILED",
  10: "UPLOAD_FAILED",
  11: "SITE_BUSY",
  15: "QUOTA_EXHAUSTED",
  17: "SEARCH_NOT_VERIFIED_DISABLED",
  23: "SESSION_MISMATCH",
  26: "SESSION_MISMATCH",
  28: "ANSWER_REFUSED",
  29: "QUOTA_EXHAUSTED",
};

/** A 403 or a 429 that is not the site's JSON is a firewall's page, which goes to the user. */
const httpStatuses: Record<number, ErrorCode> = {
  401: "LOGIN_OR_COMPOSER_NOT_VERIFIED",
  403: "HUMAN_CHECK_REQUIRED",
  405: "HUMAN_CHECK_REQUIRED",
  429: "HUMAN_CHECK_REQUIRED",
};

const restriction = z.object({
  is_muted: z.optional(z.unknown()),
  mute_until: maybe(z.number()),
  reset_at: maybe(z.number()),
});

/** `mayRepeat`: the site has said that it did not generate, so a passing cause allows another send. */
export function siteError(
  code: ErrorCode,
  words: string,
  mayRepeat = false,
  retry_at?: string,
): VisionError {
  const isPassing = code === "RATE_LIMITED" || code === "SITE_BUSY";
  return new VisionError(code, `DeepSeek says: ${words.trim().slice(0, 300)}`, {
    ...(retry_at && { retry_at }),
    ...(mayRepeat && isPassing && { not_generated: true }),
  });
}

export function hintError(
  { finish_reason = "", content = "" }: Hint,
  hasBegun: boolean,
): VisionError {
  const known = /quota/i.test(finish_reason) ? "QUOTA_EXHAUSTED" : finishReasons.get(finish_reason);
  const said = noticeCode(content);
  const code = said === "QUOTA_EXHAUSTED" ? said : (known ?? said);
  const isCutShort = hasBegun && (code === undefined || code === "SITE_BUSY");
  const words = content || finish_reason;
  return isCutShort
    ? siteError("ANSWER_INCOMPLETE", words)
    : siteError(code ?? "SITE_BUSY", words, !hasBegun && !!code);
}

/** The error in a reply that is not a stream. `otherwise` is the code for one we do not know. */
export function replyError(
  text: string,
  status: number,
  kind: "completion" | "other",
  otherwise: ErrorCode,
) {
  const reply = readJson(envelope, text);
  if (reply && (reply.code !== 0 || reply.data?.biz_code))
    return envelopeError(reply, kind, otherwise);
  return status >= 400 ? siteError(httpStatuses[status] ?? otherwise, `HTTP ${status}`) : undefined;
}

function envelopeError(
  { code, msg, data }: Envelope,
  kind: string,
  otherwise: ErrorCode,
): VisionError {
  const { is_muted, mute_until, reset_at } = restriction.safeParse(data?.biz_data).data ?? {};
  const words = data?.biz_msg || msg || "";
  const known =
    (is_muted || mute_until ? "ACCOUNT_MUTED" : topCodes[code]) ??
    (kind === "completion" ? completionCodes[data?.biz_code ?? 0] : undefined) ??
    noticeCode(words);
  const mayRepeat = kind === "completion" && known !== undefined;
  return siteError(
    known ?? otherwise,
    `${words} (code ${code || data?.biz_code})`,
    mayRepeat,
    isoTime(mute_until ?? reset_at),
  );
}
