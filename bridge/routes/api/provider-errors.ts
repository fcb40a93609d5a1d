import type { APIError } from "openai";
import type * as z from "zod";
import { VisionError, type ErrorCode } from "../../../shared/errors.ts";

/** The usual next steps for these codes speak of the site and its window. */
const nextSteps: Partial<Record<ErrorCode, string>> = {
  ANSWER_REFUSED: "The provider will not do this. Do not repeat it; change the image or the text.",
  ANSWER_INCOMPLETE: "Ask a narrower question, or raise the token limit in the route's extra_body.",
  QUOTA_EXHAUSTED: "Have the user top up the account with the provider, or add routes.fallbacks.",
  RATE_LIMITED: "Wait a minute. If it recurs, lower the route's concurrency in config.json.",
};

/** The first row that matches the status, or the error's code, type and message, names the cause. */
const causes: { code: ErrorCode; statuses?: number[]; words?: RegExp; next?: string }[] = [
  // First, because providers send a refusal under 400, 403, 451 and even 500.
  {
    code: "ANSWER_REFUSED",
    statuses: [451],
    words:
      /content.?(?:filter|policy|exists risk|management)|moderation|safety system|invalid_prompt|bio_policy|data_?inspection|(?:sensitive|inappropriate).?content|敏感内容/i,
  },
  {
    code: "QUOTA_EXHAUSTED",
    statuses: [402],
    words: /insufficient.(?:quota|balance)|billing_hard_limit|arrearage/i,
  },
  { code: "RATE_LIMITED", statuses: [429], words: /rate_limit_exceeded/ },
  { code: "ROUTE_KEY_REJECTED", statuses: [401, 403] },
  { code: "PROMPT_TOO_LONG", words: /context.length/i },
  {
    code: "ROUTE_REQUEST_REJECTED",
    statuses: [413],
    next: "Pass fewer or smaller images, or lower the route's max_images in config.json.",
  },
  {
    code: "ROUTE_REQUEST_REJECTED",
    statuses: [301, 302, 303, 307, 308],
    next: "Redirects are not followed. Put the provider's final address in base_url.",
  },
  { code: "ROUTE_UNAVAILABLE", statuses: [408, 409], words: /server_error/ },
];

export function apiFailure(code: ErrorCode, message: string): VisionError {
  return new VisionError(code, message, { manual_action: nextSteps[code] });
}

/** `said` is the provider's message, fit to be shown. */
export function providerError(error: APIError<number, Headers>, said: string): VisionError {
  const text = `${error.code} ${error.type} ${said}`;
  const cause = causes.find(
    ({ statuses, words }) => statuses?.includes(error.status) || words?.test(text),
  );
  const code =
    cause?.code ?? (error.status >= 500 ? "ROUTE_UNAVAILABLE" : "ROUTE_REQUEST_REJECTED");
  const seconds = /^\d{1,7}$/.exec(error.headers.get("retry-after") ?? "")?.[0];
  return new VisionError(code, `The provider replied "${said}".`, {
    manual_action: cause?.next ?? nextSteps[code],
    ...(seconds && { retry_at: new Date(Date.now() + Number(seconds) * 1000).toISOString() }),
  });
}

/** A proxy's page or a cut-off body is the server's fault, so the next route gets its turn. */
export function parseReply<Shape extends z.ZodType>(shape: Shape, body: unknown): z.output<Shape> {
  const parsed = shape.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new VisionError("ROUTE_UNAVAILABLE", "The reply is not in the protocol's format.", {
    manual_action: "Check the route's base_url and protocol, and the provider's status.",
  });
}
