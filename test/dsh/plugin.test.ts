// The adapter against a small double of dsh. test/real-agents runs it in the real one.
import { EventEmitter } from "node:events";
import sharp from "sharp";
import { expect, test } from "vitest";
import { apply } from "../../bridge/dsh/main.ts";
import { scratchFolder } from "../scratch.ts";

function registry() {
  const tools = new Map();
  const register = (tool) => (tools.set(tool.name, tool), () => tools.delete(tool.name));
  return { register, get: (name) => tools.get(name), names: () => [...tools.keys()] };
}

async function startDsh() {
  const events = new EventEmitter();
  const stored = new Map();
  const providers = [{ id: "deepseek", name: "DeepSeek" }];
  const dsh = {
    on: (name, listener) => events.on(name, listener),
    get() {},
    inject() {},
    effect() {},
    tools: registry(),
    llm: {
      listProviders: () => providers,
      providerRetryPolicy() {},
      listModels: async () => [
        { id: "blind", inputModalities: ["text"] },
        { id: "seeing", inputModalities: ["text", "image"] },
      ],
      stream: (request) => request,
      registerAdapter(twins, adapter) {
        const replace = (next) => {
          Object.assign(dsh, { twins: next, adapter });
          events.emit("llm/adapters-updated");
        };
        replace(twins);
        return { replace };
      },
    },
    attachments: {
      imageLimits: { maxImageDimension: 100 },
      async saveImage({ data, mediaType }) {
        const { width, height } = await sharp(data).metadata();
        const attachmentId = `sha256:${String(stored.size + 1).repeat(64)}`;
        stored.set(attachmentId, data);
        return { attachmentId, mediaType, bytes: data.length, width, height };
      },
      readImage: async ({ attachmentId }) => ({ data: stored.get(attachmentId) }),
    },
  };
  const cwd = scratchFolder();
  await apply(dsh, { env: { DS_VISION_DATA_DIR: cwd } });

  function newChat() {
    const agent = { ctx: { tools: registry() }, session: { header: { cwd }, events: [] } };
    let turn = 0;
    return {
      names: agent.ctx.tools.names,
      async say(background?) {
        const create = { width: 400, height: 200, channels: 3, background };
        const data = background && (await sharp({ create }).png().toBuffer());
        const attachment =
          data && (await dsh.attachments.saveImage({ data, mediaType: "image/png" }));
        const content = [data ? { type: "image", attachment } : { type: "text", text: "Hello" }];
        const message = { content, source: { kind: "user" } };
        events.emit("agent/inbox/claimed", { agent, message, turn: ++turn });
        agent.session.events.push({ type: "user/message", data: message });
        return message;
      },
      async use(name, args) {
        const tool = agent.ctx.tools.get(name) ?? dsh.tools.get(name);
        const value = await tool.execute(args, { agent, signal: new AbortController().signal });
        return {
          shown: tool.output.render(args, value),
          meta: tool.output.presentationMeta?.(args, value),
        };
      },
    };
  }
  return Object.assign(dsh, { newChat, providers, events });
}

const palette = (input) => ({ action: "measure", operation: "palette", inputs: [input] });

test("a chat has the tools on a turn with an image, or once it asks", async () => {
  const dsh = await startDsh();
  const [chat, other] = [dsh.newChat(), dsh.newChat()];
  await chat.say("#aa1100");
  expect([dsh.tools.names(), chat.names(), other.names()]).toEqual([
    ["ds_vision_activate"],
    ["ds_vision"],
    [],
  ]);
  await chat.say();
  expect(chat.names()).toEqual([]);
  await chat.use("ds_vision_activate", {});
  expect((await chat.use("ds_vision", palette("sha256:11111111"))).shown[0].text).toContain(
    "#aa1100",
  );
});

test("two chats in one folder never get each other's image, even by its id", async () => {
  const dsh = await startDsh();
  const [one, two] = [dsh.newChat(), dsh.newChat()];
  await one.say("#aa1100");
  await two.say("#0011bb");
  expect((await one.use("ds_vision", palette("pasted"))).shown[0].text).toContain("#aa1100");
  expect((await two.use("ds_vision", palette("pasted"))).shown[0].text).toContain("#0011bb");
  await expect(two.use("ds_vision", palette("sha256:11111111"))).rejects.toThrow("no such pasted");
});

test("a picture that a tool wrote is attached within dsh's limit, and the model gets only text", async () => {
  const chat = (await startDsh()).newChat();
  await chat.say("#aa1100");
  const request = { ...palette("pasted"), operation: "crop", options: { region: [0, 0, 1, 1] } };
  const { shown, meta } = await chat.use("ds_vision", request);
  expect(meta.pictures).toMatchObject([{ width: 100, height: 50 }]);
  expect(shown).toEqual([{ type: "text", text: expect.stringContaining(".png") }]);
});

test("a twin lists the text-only models, and passes on ids in place of images", async () => {
  const dsh = await startDsh();
  const [provider] = dsh.twins;
  expect(await dsh.adapter.listModels(provider)).toEqual([
    { provider, id: "blind", inputModalities: ["text", "image"] },
  ]);

  const pasted = await dsh.newChat().say("#aa1100");
  const result = { content: [{ type: "tool-result", content: pasted.content }], source: {} };
  const reply = { content: [], source: { kind: "model", provider } };
  const text = [{ type: "text", text: expect.stringContaining("sha256:11111111") }];
  expect(dsh.adapter.stream({ provider, messages: [pasted, result, reply] })).toMatchObject({
    provider: "deepseek",
    messages: [
      { content: text },
      { content: [{ content: text }] },
      { source: { provider: "deepseek" } },
    ],
  });

  dsh.providers.push({ id: "later", name: "Later" });
  dsh.events.emit("llm/adapters-updated");
  expect(dsh.twins).toEqual([provider, "later+ds-vision"]);
});
