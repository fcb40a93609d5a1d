import { pushbacks, toFailure } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import type { Attempt, Route } from "../routes/route.ts";
import type { RecordedTurn } from "../store/runs.ts";
import type { Result } from "./job.ts";

/** Watches every question of one job: what was sent, what it cost and what came back. */
export function createMeter(report: (phase: Phase) => void) {
  const turns: RecordedTurn[] = [];
  const attempts: Attempt[] = [];
  let sends = 0;
  let used = false;
  /** A job that survives a round's failure must not carry on into the same refusal. */
  let pushback: unknown;

  function watch(route: Route): Route {
    used = true;
    return {
      ...route,
      async ask(question, signal) {
        if (pushback) throw pushback;
        const start = performance.now();
        const reply = await route
          .ask(
            {
              onPhase: report,
              ...question,
              onSend: () => {
                sends++;
                question.onSend?.();
              },
              onAttempt: (attempt) => attempts.push(attempt),
            },
            signal,
          )
          .catch((error: unknown) => {
            if (pushbacks.has(toFailure(error).code)) pushback = error;
            throw error;
          });
        turns.push({
          prompt: (reply.boxOrder === "yxyx" && question.yxyxPrompt) || question.prompt,
          final_text: reply.text,
          route: reply.route,
          image_count: question.images.length,
          ms: Math.round(performance.now() - start),
        });
        return reply;
      },
    };
  }

  function totals(): Result {
    const route = [...new Set(turns.map((turn) => turn.route))].join(", ");
    const tokens = (kind: "input_tokens" | "output_tokens") =>
      attempts.reduce((sum, { usage }) => sum + (usage?.[kind] ?? 0), 0);
    const usage = { input_tokens: tokens("input_tokens"), output_tokens: tokens("output_tokens") };
    return { ...(route && { route }), sends, ...(attempts.length > 0 && { attempts, usage }) };
  }

  return { watch, totals, turns, wasUsed: () => used };
}
