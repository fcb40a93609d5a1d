import type * as z from "zod";
import { VisionError, type ErrorCode } from "../../../shared/errors.ts";
import type { Complaint } from "./complaint.ts";

/** The usual next steps for these codes speak of the site, or of settings that only some routes have. */
const nextSteps: Partial<Record<ErrorCode, string>> = {
  ANSWER_REFUSED: "The provider will not do this. Do not repeat it; change the image or the text.",
  ANSWER_INCOMPLETE: "Ask a narrower question, or raise the token limit in the route's extra_body.",
  QUOTA_EXHAUSTED: "Have the user top up the account with the provider, or list a second route.",
  RATE_LIMITED: "Wait a minute. If it recurs, send the provider fewer requests at once.",
  ROUTE_UNAVAILABLE: "Check the network and the provider's status, or list a second route.",
};

interface Cause {
  code: ErrorCode;
  statuses?: number[];
  words?: RegExp;
  next?: string;
}

/** The first row that matches the status, or the error's codes and message, names the cause. */
const causes: Cause[] = [
  // Words come first, because providers send each of these under 400, 403, 429 and even 500.
  {
    code: "ANSWER_REFUSED",
    words:
      /content.?(?:filter|policy|exists risk|management)|moderation|safety system|invalid_prompt|bio_policy|data_?inspection|(?:sensitive|inappropriate).?content|敏感内容/i,
  },
  {
    code: "QUOTA_EXHAUSTED",
    statuses: [402],
    words:
      /(?:insufficient|not enough|out of).{0,20}(?:quota|balance|credit|funds)|(?:balance|credits?).{0,20}(?:insufficient|not enough|too low)|overdue|arrear|billing_hard_limit|(?:余额|额度)不足|欠费|^1113\b/i,
  },
  {
    code: "ROUTE_BLOCKED",
    statuses: [407],
    words:
      /(?:country|region|territory|location)[^.]{0,30}not (?:supported|available)|(?:unsupported|not available in your).(?:country|region)/i,
  },
  { code: "ANSWER_REFUSED", statuses: [451] },
  { code: "RATE_LIMITED", statuses: [429], words: /rate_limit_exceeded/ },
  {
    code: "ROUTE_KEY_REJECTED",
    statuses: [401],
    words: /(?:invalid|incorrect|valid).api.?key|api.?key.{0,5}(?:not valid|invalid|expired)/i,
  },
  { code: "PROMPT_TOO_LONG", words: /context.length/i },
  {
    code: "ROUTE_REQUEST_REJECTED",
    statuses: [413],
    next: "Pass fewer or smaller images, or lower the route's max_megabytes in config.json.",
  },
  {
    code: "ROUTE_REQUEST_REJECTED",
    statuses: [301, 302, 303, 307, 308],
    next: "Redirects are not followed. Put the provider's final address in base_url.",
  },
  { code: "ROUTE_UNAVAILABLE", statuses: [408, 409], words: /server_error|overloaded/i },
];

/** What is left when no row matches. */
function usualCause({ status, message, isJson }: Complaint): Cause {
  if (status >= 500) return { code: "ROUTE_UNAVAILABLE" };
  if (status === 403) return { code: isJson ? "ROUTE_KEY_REJECTED" : "ROUTE_BLOCKED" };
  const isAboutStreaming = /\bstream(?:ing|_options)?\b/i.test(message);
  const next = isAboutStreaming ? 'Set "stream": false on the route in config.json.' : undefined;
  return { code: "ROUTE_REQUEST_REJECTED", next };
}

export function apiFailure(code: ErrorCode, message: string): VisionError {
  return new VisionError(code, message, { manual_action: nextSteps[code] });
}

/** The complaint's message must be fit to be shown. */
export function providerError(complaint: Complaint, retryAfter: string | null): VisionError {
  const { status, labels, message } = complaint;
  const { code, next } =
    causes.find(
      ({ statuses, words }) => statuses?.includes(status) || words?.test(`${labels} ${message}`),
    ) ?? usualCause(complaint);
  const seconds = /^\d{1,7}$/.exec(retryAfter ?? "")?.[0];
  return new VisionError(code, `The provider replied "${`${status} ${message}`.trim()}".`, {
    manual_action: next ?? nextSteps[code],
    http_status: status,
    ...(seconds && { retry_at: new Date(Date.now() + Number(seconds) * 1000).toISOString() }),
  });
}

/** A proxy's page or a cut-off body is the server's fault, so the next route gets its turn. */
export function notInFormat(): VisionError {
  return new VisionError("ROUTE_UNAVAILABLE", "The reply is not in the protocol's format.", {
    manual_action: "Check the route's base_url and protocol, and the provider's status.",
  });
}

export function parseReply<Shape extends z.ZodType>(shape: Shape, body: unknown): z.output<Shape> {
  const parsed = shape.safeParse(body);
  if (parsed.success) return parsed.data;
  throw notInFormat();
}
