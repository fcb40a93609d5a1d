import { VisionError } from "../../../shared/errors.ts";
import type { ApiEntry } from "../../store/opt-in-settings.ts";
import type { OnUsage } from "../in-order.ts";
import { chatCompletions } from "./chat-completions.ts";
import { finalAnswer } from "./final-answer.ts";
import type { Chat } from "./protocol.ts";
import { apiFailure } from "./provider-errors.ts";
import { connect } from "./provider.ts";
import { responses } from "./responses.ts";
import { retryBriefly } from "./retry.ts";

const protocols = { "chat-completions": chatCompletions, responses };

interface Terms {
  dataDir: string;
  retrySeconds: number;
  signal: AbortSignal;
  onSend?: () => void;
  onUsage: OnUsage;
}

/** Sends a chat to a provider and returns the final answer. */
export async function exchange(entry: ApiEntry, chat: Chat, terms: Terms): Promise<string> {
  const { dataDir, retrySeconds: seconds, signal, onSend, onUsage } = terms;
  const provider = await connect(entry, dataDir);
  const protocol = protocols[entry.protocol];
  const body = protocol.request(entry, chat);
  const send = () => {
    onSend?.();
    return provider.post(protocol.path, body, signal);
  };
  const received = await retryBriefly(send, isBriefOutage, { seconds, signal });
  if (received.failure) {
    throw apiFailure("ROUTE_UNAVAILABLE", `The reply broke off: ${received.failure}.`);
  }
  const { text, ending, usage } = protocol.read(received);
  onUsage(usage);
  return provider.withoutKey(finalAnswer(text, ending));
}

/** A 5xx, unless its words name another cause or it asks for more than a moment's wait. */
function isBriefOutage(error: unknown): boolean {
  if (!(error instanceof VisionError) || error.code !== "ROUTE_UNAVAILABLE") return false;
  const { http_status, retry_at } = error.details;
  const isSoon = !retry_at || Date.parse(retry_at) - Date.now() <= 2000;
  return Number(http_status) >= 500 && isSoon;
}
