import { VisionError } from "../../../shared/errors.ts";
import { LedgerFault, readLedger } from "../../evidence/parse/ledger.ts";
import { correctionPrompt, type FramesQuestion } from "../../evidence/prompts/video.ts";
import type { Route } from "../../routes/route.ts";

/**
 * A route whose every reply to `prompt` is a valid ledger. One that breaks a rule is asked for
 * once more, in the same chat. `texts` gathers all that was paid for.
 */
export function ledgerRoute(
  route: Route,
  prompt: string,
  about: FramesQuestion,
  texts: string[],
): Route {
  const ask: Route["ask"] = async (question, signal) => {
    const reply = await route.ask(question, signal);
    texts.push(reply.text);
    return reply;
  };
  return {
    name: route.name,
    // One at a time, so that B is not paid for until A has passed.
    limits: { ...route.limits, concurrency: 1 },
    async ask(question, signal) {
      const first = await ask(question, signal);
      const fault = question.prompt === prompt && faultIn(first.text, about);
      if (!fault) return first;

      question.onPhase?.({ step: "correcting" });
      const { conversation } = first;
      const images = conversation.kind === "api" ? question.images : [];
      const second = await ask(
        {
          ...question,
          prompt: correctionPrompt(about, fault),
          yxyxPrompt: undefined,
          images,
          conversation,
        },
        signal,
      );
      const remaining = faultIn(second.text, about);
      if (!remaining) return { ...second, warnings: [...first.warnings, ...second.warnings] };
      const message = `The model's ledger broke a rule, also when asked again: ${remaining}.`;
      throw new VisionError("VIDEO_EVIDENCE_BOUNDARY_REJECTED", message);
    },
  };
}

function faultIn(text: string, { frames }: FramesQuestion): string | undefined {
  try {
    readLedger(text, frames);
    return undefined;
  } catch (error) {
    if (error instanceof LedgerFault) return error.message;
    throw error;
  }
}
