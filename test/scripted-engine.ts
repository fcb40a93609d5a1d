import { randomUUID } from "node:crypto";
import { call } from "../bridge/engine/engine.ts";
import { scratchContext } from "./scratch.ts";

/**
 * The real engine over a model that `answer(question, index, signal)` plays. An answer that throws
 * is a failed send. `asked` lists every question.
 */
export function scriptedEngine(answer, limits = {}) {
  const { cwd, dataDir, signal } = scratchContext();
  const asked = [];
  const route = {
    name: "browser",
    limits: { images: 30, promptLength: 40_000, concurrency: 1, ...limits },
    async ask(question, jobSignal) {
      const index = asked.push(question) - 1;
      question.onSend?.();
      const text = await answer(question, index, jobSignal);
      const before = question.conversation?.chat ?? {
        id: randomUUID(),
        last_message_id: 0,
        first_prompt: question.prompt,
        image_count: question.images.length,
      };
      const chat = { ...before, last_message_id: before.last_message_id + 2, last_answer: text };
      return { text, route: "browser", conversation: { kind: "browser", chat }, warnings: [] };
    },
  };
  return {
    cwd,
    dataDir,
    asked,
    /** Gives the result as a caller reads it, through JSON. A failure is `{ error }`. */
    call: async (request, caller = {}) => {
      const result = await call(request, { cwd, dataDir, signal, ...caller }, () => route);
      return JSON.parse(JSON.stringify(result));
    },
  };
}
