import { answer, type Turn } from "../../../shared/commands.ts";
import { VisionError } from "../../../shared/errors.ts";
import { queueCommand } from "../../socket/client.ts";
import type { Route } from "../route.ts";

/** The site's own limits: its page has failed with 40 images, and it refuses longer prompts. */
const limits = { images: 30, promptLength: 40_000, concurrency: 1 };

/** Asks DeepSeek through the user's own window. */
export function browserRoute({ dataDir }: { dataDir: string }): Route {
  return {
    name: "browser",
    limits,
    async ask({ prompt, images, conversation, onPhase, onSend }, signal) {
      if (prompt.length > limits.promptLength) {
        const problem = `The prompt has ${prompt.length} characters; the site takes ${limits.promptLength}.`;
        throw new VisionError("PROMPT_TOO_LONG", problem);
      }
      const turn: Turn = {
        type: "turn",
        prompt,
        images: images.map(({ mime }) => mime),
        chat: conversation?.kind === "browser" ? conversation.chat : undefined,
      };
      const value = await queueCommand(
        turn,
        images.map(({ bytes }) => bytes),
        {
          dataDir,
          signal,
          onProgress: (step) => (step.type === "phase" ? onPhase?.(step.phase) : onSend?.()),
        },
      );
      const { text, chat, warnings } = answer.parse(value);
      return { text, warnings, route: "browser", conversation: { kind: "browser", chat } };
    },
  };
}
