import { apiFailure } from "./provider-errors.ts";
import { withoutReasoning } from "./reasoning.ts";

const finished = /^(?:stop|stop_sequence|eos|eos_token|end_turn|completed|)$/i;
const refused = /^(?:refusal|content_filter|sensitive|safety)/i;
const brokenOff = /^(?:insufficient_system_resource|error|network_error|failed|abort)/i;

/** Only an ending that is known to be whole gives an answer. */
export function finalAnswer(text: string, reported: string | null | undefined): string {
  const ending = reported ?? "";
  if (refused.test(ending)) throw apiFailure("ANSWER_REFUSED", "The provider refused to answer.");
  if (brokenOff.test(ending)) throw apiFailure("ROUTE_UNAVAILABLE", "The provider broke off.");
  if (!finished.test(ending)) throw apiFailure("ANSWER_INCOMPLETE", "The answer was cut short.");
  const answer = withoutReasoning(text);
  if (!answer) throw apiFailure("ANSWER_INCOMPLETE", "The reply holds no final answer.");
  return answer;
}
