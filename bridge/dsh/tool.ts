import type { Attachment } from "../../shared/dsh.ts";
import { call } from "../engine/engine.ts";
import type { Listing } from "../engine/listing.ts";
import type { Result } from "../jobs/job.ts";
import { isObject } from "../jobs/pages.ts";
import { attachPictures, pastesOf } from "./attachments.ts";
import type { Agent, Harness, Tool } from "./harness.ts";

/** dsh sets its own tools no time limit, so the model need not come back for the result. */
const waitSeconds = 3600;

/** One of the engine's tools, as dsh takes it. Pictures go to the page, and never to the model. */
export function toolFor(
  { name, description, inputSchema }: Listing,
  harness: Harness,
  dataDir: string,
): Tool<{ result: Result; pictures: Attachment[] }> {
  return {
    name,
    description,
    parameters: asJson(inputSchema),
    output: {
      schema: { type: "object" },
      render: (_args, { result }) => [{ type: "text", text: JSON.stringify(result) }],
      presentationMeta: (_args, { pictures }) => ({ pictures }),
    },
    async execute(args, { agent, signal }) {
      const over = new AbortController();
      const result = await call(isObject(args) ? { wait_s: waitSeconds, ...args } : args, {
        tool: name,
        cwd: agent?.session.header.cwd ?? process.cwd(),
        dataDir,
        signal,
        pastes: agent && (async () => pastesOf(agent, harness.attachments)),
        confirm: questionCard(harness, agent, over.signal),
      });
      // A question that nobody waits for any more leaves the page.
      over.abort();
      if ("error" in result) throw new Error(JSON.stringify(result));
      return {
        result: asJson(result),
        pictures: await attachPictures(result, harness.attachments),
      };
    },
  };
}

/** dsh refuses a value that holds `undefined`. */
function asJson(value: object): Result {
  const json: unknown = JSON.parse(JSON.stringify(value));
  return isObject(json) ? json : {};
}

const [accept, decline] = ["Accept · 继续", "Decline · 放弃"];

function questionCard(harness: Harness, agent: Agent | undefined, signal: AbortSignal) {
  const questions = harness.get("userQuestions");
  if (!questions) return undefined;
  return async (question: string): Promise<boolean> => {
    const options = [{ label: accept }, { label: decline }];
    const card = { id: "handoff", header: "DS-VISION", question, options };
    const { answers } = await questions.ask({ questions: [card], agent, signal });
    const [choice] = answers[0]?.selected ?? [];
    if (!choice) throw new Error("The question was skipped.");
    return choice === accept;
  };
}
