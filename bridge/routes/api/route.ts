import { hash } from "node:crypto";
import type PQueue from "p-queue";
import { VisionError } from "../../../shared/errors.ts";
import type { Config } from "../../store/config.ts";
import type { ApiEntry } from "../../store/opt-in-settings.ts";
import { nameOf, type OnUsage } from "../in-order.ts";
import type { Question, Reply, Route, Upload } from "../route.ts";
import { fitMessage, type Fitted } from "./budget.ts";

/** A route in a list. Tokens are reported apart from the reply, since a failed answer costs too. */
export interface Member extends Omit<Route, "ask"> {
  ask(question: Question, signal: AbortSignal, onUsage: OnUsage): Promise<Reply>;
}

const promptLength = 200_000;

/** Google's models are trained to put y first. */
const putsYFirst = /gemini|gemma/i;

/** All jobs of this process share a route's concurrency. */
const queues = new Map<string, PQueue>();

/** Tells apart routes with one model and host, such as two accounts or two paths of a gateway. */
export function holderId(entry: ApiEntry): string {
  const place = JSON.stringify([entry.base_url, entry.api_key_env, entry.api_key_file]);
  return `${nameOf(entry)}#${hash("sha256", place).slice(0, 8)}`;
}

/** Asks an OpenAI-compatible API. Nothing heavy loads before the first question. */
export function apiRoute(
  entry: ApiEntry,
  { dataDir, config }: { dataDir: string; config: Config },
): Member {
  const name = nameOf(entry);
  const boxOrder = entry.box_order ?? (putsYFirst.test(entry.model) ? "yxyx" : "xyxy");
  // The rounds of one message send the same pictures.
  const fitted = new WeakMap<Upload[], Promise<Fitted>>();
  return {
    name,
    boxOrder,
    limits: { images: entry.max_images, promptLength, concurrency: entry.concurrency },
    async ask(question, signal, onUsage) {
      const { images, conversation, onPhase, onSend } = question;
      const prompt = (boxOrder === "yxyx" && question.yxyxPrompt) || question.prompt;
      if (prompt.length > promptLength) {
        const problem = `The prompt has ${prompt.length} characters; a route takes ${promptLength}.`;
        throw new VisionError("PROMPT_TOO_LONG", problem);
      }
      if (!fitted.has(images)) fitted.set(images, fitMessage(images, entry.max_megabytes));
      const [{ exchange }, queue, { images: uploads, warnings }] = await Promise.all([
        import("./exchange.ts"),
        queueOf(entry),
        fitted.get(images)!,
      ]);
      const earlier = conversation?.kind === "api" ? conversation.turns : [];
      const terms = { dataDir, retrySeconds: config.timeouts.retry_s, signal, onUsage };
      const send = () => {
        onPhase?.({ step: "asking", name });
        return exchange(entry, { earlier, prompt, images: uploads }, { ...terms, onSend });
      };
      if (queue.pending >= entry.concurrency) onPhase?.({ step: "queued", count: queue.size + 1 });
      const text = await queue.add(send, { signal });

      const turns = [...earlier, { prompt, text }];
      const chat = { kind: "api" as const, route: holderId(entry), turns };
      return { text, route: name, boxOrder, warnings, conversation: chat };
    },
  };
}

async function queueOf(entry: ApiEntry): Promise<PQueue> {
  const { default: Queue } = await import("p-queue");
  const queue = queues.get(holderId(entry)) ?? new Queue();
  queues.set(holderId(entry), queue);
  queue.concurrency = entry.concurrency;
  return queue;
}
