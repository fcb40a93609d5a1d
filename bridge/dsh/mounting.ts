import { listTools } from "../engine/engine.ts";
import type { Agent, Harness } from "./harness.ts";
import { toolFor } from "./tool.ts";

const activator = "ds_vision_activate";

/**
 * A chat has the tools for the rest of a turn that has an image or asks for them, and otherwise pays
 * for one small tool. Returns a function that reads config.json's opt-ins again.
 */
export async function offerTools(harness: Harness, dataDir: string): Promise<() => Promise<void>> {
  let listings = await listTools(dataDir);
  const relist = async () => void (listings = await listTools(dataDir));
  const turns = new WeakMap<Agent, number>();
  const mounted = new Map<Agent, (() => void)[]>();

  function unmount(agent: Agent): void {
    for (const remove of mounted.get(agent) ?? []) remove();
    mounted.delete(agent);
  }

  function mount(agent: Agent): void {
    unmount(agent);
    const tools = listings.map((listing) => toolFor(listing, harness, dataDir));
    mounted.set(
      agent,
      tools.map((tool) => agent.ctx.tools.register(tool)),
    );
  }

  harness.tools.register<string>({
    name: activator,
    description:
      "Add the ds_vision tools for this turn. Call it to see, measure or compare images, PDFs, video or web pages, and, where enabled, to make pictures or use a browser.",
    parameters: { type: "object", properties: {} },
    output: { schema: { type: "string" }, render: (_args, text) => [{ type: "text", text }] },
    async execute(_args, { agent }) {
      if (!agent) throw new Error("Only a chat can be given tools.");
      await relist();
      mount(agent);
      return `Now listed: ${listings.map(({ name }) => name).join(", ")}.`;
    },
  });

  // dsh gathers the tools straight after this event, so nothing here may wait.
  harness.on("agent/inbox/claimed", ({ agent, message, turn }) => {
    if (turns.get(agent) !== turn) {
      unmount(agent);
      void relist();
    }
    turns.set(agent, turn);
    const hasImage = message.content.some(({ type }) => type === "image");
    // A preset that hides the small tool does not want the others.
    if (hasImage && harness.tools.get(activator, agent)) mount(agent);
  });
  harness.on("agent/disposed", ({ agent }) => unmount(agent));
  harness.effect(() => () => [...mounted.keys()].forEach(unmount));
  return relist;
}
