// Runs inside OpenCode. It tells an MCP server nothing of the calling chat, but it tells a plugin,
// which puts the images into the call on its way out. The model's own copy of the call is unchanged.
import * as z from "zod";
import { toFailure, VisionError } from "../../shared/errors.ts";
import { inputsOf, withPasted } from "../engine/pasted.ts";
import type { Paste, Result } from "../jobs/job.ts";

interface OpenCode {
  client: { session: { messages(request: { path: { id: string } }): Promise<{ data?: unknown }> } };
}

const part = z.object({
  mime: z.string().optional(),
  url: z.string().optional(),
  filename: z.string().optional(),
  source: z.object({ text: z.object({ value: z.string() }) }).optional(),
});
const chat = z.array(z.object({ info: z.object({ role: z.string() }), parts: z.array(part) }));
type Part = z.infer<typeof part>;

export function hooks({ client }: OpenCode) {
  async function imagesByMessage(id: string): Promise<Part[][]> {
    const { data } = chat.safeParse((await client.session.messages({ path: { id } })).data);
    if (!data)
      throw new VisionError("INPUT_NOT_FOUND", "OpenCode did not give this chat's images.");
    return data
      .filter(({ info }) => info.role === "user")
      .map(({ parts }) => parts.filter(({ mime }) => mime?.startsWith("image/")));
  }

  /** OpenCode names a pasted image "clipboard" to the model. The clipboard may have changed since. */
  async function withoutClipboard(args: Result, id: string): Promise<Result> {
    const inputs = inputsOf(args);
    if (!inputs.includes("clipboard")) return args;
    const messages = await imagesByMessage(id);
    const places = messages
      .flat()
      .flatMap((image, index) =>
        image.filename === "clipboard" && messages.at(-1)?.includes(image)
          ? `pasted:${index + 1}`
          : [],
      );
    if (places.length === 0) return args;
    const named = [...new Set(inputs)].flatMap((input) =>
      input === "clipboard" ? places : [input],
    );
    return { ...args, inputs: named };
  }

  return {
    async "tool.execute.before"(
      { tool, sessionID }: { tool: string; sessionID: string },
      { args }: { args: Result },
    ) {
      if (!tool.startsWith("ds-vision_")) return;
      const pastes = async () =>
        (await imagesByMessage(sessionID)).map((parts) => parts.map(pasteOf));
      try {
        Object.assign(args, await withPasted(await withoutClipboard(args, sessionID), pastes));
      } catch (error) {
        throw new Error(JSON.stringify({ error: toFailure(error) }));
      }
    },
  };
}

function pasteOf({ url = "", mime = "", source }: Part): Paste {
  return {
    id: url,
    label: /^\[Image (\d+)\]$/.exec(source?.text.value ?? "")?.[1],
    async read() {
      const [start] = /^data:[^,]*;base64,/.exec(url) ?? [];
      if (start) return { mediaType: mime, base64: url.slice(start.length) };
      throw new VisionError("INPUT_NOT_FOUND", "The chat does not hold that image's bytes.");
    },
  };
}
