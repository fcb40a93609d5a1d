import { toFailure, VisionError, type ErrorCode, type Failure } from "../../shared/errors.ts";
import type { Warning } from "../../shared/warning.ts";
import type { Endpoint } from "../store/opt-in-settings.ts";
import type { Attempt } from "./route.ts";

export type OnUsage = (usage: Attempt["usage"]) => void;

/**
 * Errors that end the list. A refusal is not shopped around, and a rejected request or upload may
 * be a refusal in words that we do not know. A mistake in the set-up should be seen, not hidden.
 */
const final = new Set<ErrorCode>([
  "ANSWER_REFUSED",
  "ANSWER_INCOMPLETE",
  "UPLOAD_FAILED",
  "PROMPT_TOO_LONG",
  "ROUTE_REQUEST_REJECTED",
  "ROUTE_KEY_MISSING",
  "ROUTE_KEY_REJECTED",
  "INVALID_REQUEST",
  "JOB_CANCELLED",
  "DS_VISION_ERROR",
]);

export function nameOf({ model, base_url }: Endpoint): string {
  return `${model}@${new URL(base_url).host}`;
}

/** The value of the first route that gives one. Each has an equal share of the time that is left. */
export async function tryInOrder<Member extends { name: string }, Value>(
  members: Member[],
  use: (member: Member, signal: AbortSignal, onUsage: OnUsage) => Promise<Value>,
  terms: {
    seconds: number;
    signal: AbortSignal;
    onAttempt?: (attempt: Attempt) => void;
    /** A route that is too slow may still deliver and charge, so it gets all the time and is the last. */
    waitsForOne?: boolean;
  },
): Promise<{ value: Value; warnings: Warning[] }> {
  const deadline = performance.now() + terms.seconds * 1000;
  const passedOver: string[] = [];

  for (const [index, member] of members.entries()) {
    const start = performance.now();
    const share = Math.max(
      1,
      Math.round((deadline - start) / (terms.waitsForOne ? 1 : members.length - index)),
    );
    const timeout = AbortSignal.timeout(share);
    const attempt: Attempt = { route: member.name, ms: 0 };
    try {
      const signal = AbortSignal.any([terms.signal, timeout]);
      const value = await use(member, signal, (usage) => usage && (attempt.usage = usage));
      const message = `${member.name} answered. ${passedOver.join(" ")}`;
      return { value, warnings: index > 0 ? [{ code: "ROUTE_FALLBACK", message }] : [] };
    } catch (error) {
      attempt.error = "JOB_CANCELLED";
      terms.signal.throwIfAborted();
      const { code, message, ...details } = timeout.aborted ? tooSlow(share) : toFailure(error);
      attempt.error = code;
      passedOver.push(`${member.name}: ${message}`);
      if (
        final.has(code) ||
        (terms.waitsForOne && timeout.aborted) ||
        index === members.length - 1
      ) {
        throw new VisionError(code, passedOver.join(" "), details);
      }
    } finally {
      terms.onAttempt?.({ ...attempt, ms: Math.round(performance.now() - start) });
    }
  }
  throw new Error("A list of routes is never empty.");
}

function tooSlow(ms: number): Failure {
  return {
    code: "RESPONSE_FINAL_TEXT_TIMEOUT",
    message: `No answer came in ${(ms / 1000).toFixed(1)} s.`,
    manual_action: "Check the provider's status, or raise timeouts.turn_s in config.json.",
  };
}
