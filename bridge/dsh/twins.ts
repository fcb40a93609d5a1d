// dsh refuses a pasted image unless the chat's model takes images, and a plugin may not rewrite
// another provider's requests. So each provider gets a twin, whose models take images and pass the
// request on with a line of text in place of each.
import { randomUUID } from "node:crypto";
import { standIn } from "./attachments.ts";
import type { Adapter, Block, Harness, Message, Model } from "./harness.ts";

const suffix = "+ds-vision";
const isTwin = (provider: string) => provider.endsWith(suffix);
const originalOf = (provider: string) =>
  isTwin(provider) ? provider.slice(0, -suffix.length) : provider;
const isTextOnly = ({ inputModalities }: Model) => inputModalities?.includes("image") === false;
const hasImage = ({ content = [] }: Pick<Block, "content">): boolean =>
  content.some((block) => block.type === "image" || hasImage(block));

export function offerTwins(harness: Harness): void {
  const { llm } = harness;
  const adapter = twinAdapter(llm);
  let registration: ReturnType<typeof llm.registerAdapter> | undefined;
  let offered = "[]";
  const follow = () => {
    const originals = llm.listProviders().filter(({ id }) => !isTwin(id));
    // Registering announces a change too, which ends here.
    const state = JSON.stringify(originals.map((one) => [one, llm.providerRetryPolicy(one.id)]));
    if (state === offered) return;
    offered = state;
    const twins = originals.map(({ id }) => id + suffix);
    if (registration) registration.replace(twins);
    else registration = llm.registerAdapter(twins, adapter);
  };
  harness.on("llm/adapters-updated", follow);
  follow();

  // A forked subagent has its parent's images, but the model that the parent began with.
  harness.on("agent/request", async ({ agent }, next) => {
    const chosen = await next();
    if (!agent.session.deriveMessages().some(hasImage)) return chosen;
    const model = await llm.resolveModelInfo(chosen.provider, chosen.model);
    return isTextOnly(model) ? { ...chosen, provider: chosen.provider + suffix } : chosen;
  });
}

function twinAdapter(llm: Harness["llm"]): Adapter {
  const seeing = (model: Model, provider: string) => ({
    ...model,
    provider,
    inputModalities: ["text", "image"],
  });
  return {
    providerInfo(id) {
      const original = llm.listProviders().find((provider) => provider.id === originalOf(id));
      return { id, name: `${original?.name} + DS-VISION` };
    },
    providerRetryPolicy: (provider) => llm.providerRetryPolicy(originalOf(provider)),
    async listModels(provider) {
      const models = await llm.listModels(originalOf(provider));
      return models.filter(isTextOnly).map((model) => seeing(model, provider));
    },
    async resolveModel(provider, model, signal) {
      return seeing(await llm.resolveModelInfo(originalOf(provider), model, signal), provider);
    },
    stream: (request) =>
      llm.stream({
        ...request,
        provider: originalOf(request.provider),
        messages: request.messages.map(forOriginal),
      }),
  };
}

/** A provider gets its private state back only from replies that bear its own name. */
function forOriginal({ content, source, ...message }: Message): Message {
  const provider = source.provider && { provider: originalOf(source.provider) };
  return { ...message, content: content.map(asText), source: { ...source, ...provider } };
}

function asText(block: Block): Block {
  if (block.type === "image" && block.attachment) {
    return { type: "text", text: standIn(block.attachment) };
  }
  return block.content ? { ...block, content: block.content.map(asText) } : block;
}

/** Moves a chat whose model is text-only to that model's twin. New chats start as they did. */
export async function admitImages(harness: Harness, sessionId: string): Promise<void> {
  const { llm, apiProxy, agentDefaultModel } = harness;
  const { result } = await apiProxy.sessions.models({
    rpcId: randomUUID(),
    payload: { sessionId },
  });
  if (!result.ok) throw new Error(result.error.message);
  const { current } = result.value;
  if (!isTextOnly(await llm.resolveModelInfo(current.provider, current.model))) return;

  const usual = agentDefaultModel.currentSelection();
  const payload = { ...current, provider: current.provider + suffix, sessionId };
  const selected = await apiProxy.sessions.selectModel({ rpcId: randomUUID(), payload });
  if (!selected.result.ok) throw new Error(selected.result.error.message);
  await agentDefaultModel.saveSelection(usual);
}
