import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

/** For each model API: the tools and tool results in a request, and the events of a reply. */
const protocols = [
  {
    path: /\/messages$/,
    tools: (body) => body.tools ?? [],
    results: (body) =>
      body.messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result"),
    reply: ({ id, tool, args, text }) => [
      { type: "message_start", message: { id: "m", role: "assistant", content: [], usage } },
      {
        type: "content_block_start",
        index: 0,
        content_block: tool
          ? { type: "tool_use", id, name: tool.name, input: {} }
          : { type: "text", text: "" },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: tool
          ? { type: "input_json_delta", partial_json: JSON.stringify(args) }
          : { type: "text_delta", text },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ],
  },
  {
    path: /\/responses$/,
    tools: (body) =>
      (body.tools ?? []).flatMap(
        (tool) => tool.tools?.map((inner) => ({ ...inner, namespace: tool.name })) ?? tool,
      ),
    results: (body) => body.input.filter(({ type }) => type === "function_call_output"),
    reply: ({ id, tool, args, text }) => [
      { type: "response.created", response: { id: "r" } },
      {
        type: "response.output_item.done",
        item: tool
          ? {
              type: "function_call",
              call_id: id,
              name: tool.name,
              namespace: tool.namespace,
              arguments: JSON.stringify(args),
            }
          : { type: "message", role: "assistant", content: [{ type: "output_text", text }] },
      },
      { type: "response.completed", response: { id: "r", usage } },
    ],
  },
  {
    path: /\/chat\/completions$/,
    tools: (body) => (body.tools ?? []).map((tool) => tool.function),
    results: (body) => body.messages.filter(({ role }) => role === "tool"),
    reply({ id, tool, args, text }) {
      const call = { name: tool?.name, arguments: JSON.stringify(args) };
      const delta = tool
        ? { tool_calls: [{ index: 0, id, type: "function", function: call }] }
        : { content: text };
      return [
        { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
        { choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }] },
        "[DONE]",
      ];
    },
  },
  {
    path: /:streamGenerateContent$/,
    tools: (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []),
    results: (body) =>
      body.contents.flatMap(({ parts }) => parts).filter((part) => part.functionResponse),
    reply({ tool, args, text }) {
      const parts = [tool ? { functionCall: { name: tool.name, args } } : { text }];
      return [{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] }];
    },
  },
];

/** In a prompt, it makes the model call a tool: `<call ds_vision {"inputs":["pasted"]}>`. */
export const order = (args: object, tool = "ds_vision") => `<call ${tool} ${JSON.stringify(args)}>`;

function ordersIn(value) {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(ordersIn);
  if (typeof value !== "string") return [];
  // `opencode run` escapes the quotes in its prompt.
  return [...value.replaceAll('\\"', '"').matchAll(/<call (\w+) (\{.*?\})>/g)].map(
    ([, name, json]) => ({ name, json }),
  );
}

/**
 * A text-only model on loopback. It makes each call that a chat's prompts order, in turn, and then
 * says the last result. Calls are numbered in each chat, so two chats use the same ids.
 * `beforeCall` may hold a call back. `fill` may change its arguments, given the request's text.
 */
export async function startModel({
  beforeCall = async () => {},
  fill = (json, _sent) => json,
} = {}) {
  const seen = { skill: false, result: "", requests: [] };

  async function nextReply(protocol, sent) {
    const body = JSON.parse(sent);
    const tools = protocol.tools(body);
    if (tools.length === 0) return { text: "A title" };
    seen.requests.push({ sent, tools: tools.map(({ name }) => name) });
    seen.skill ||= /ds-vision\/SKILL\.md|after you change it/.test(sent);

    const all = protocol.results(body).map((result) => JSON.stringify(result));
    const results = all.filter((result) => !result.includes("Now listed:"));
    const next = ordersIn(body.messages ?? body.input ?? body.contents)[results.length];
    seen.result = results.at(-1) ?? "";
    if (!next) return { text: `Result ${results.length}: ${seen.result.replaceAll("\\", "")}` };

    await beforeCall();
    const find = (wanted) => tools.find(({ name }) => name?.endsWith(wanted));
    const [id, tool] = [`call_${all.length}`, find(next.name)];
    if (!tool) return { id, tool: find("ds_vision_activate"), args: {}, text: "No such tool." };
    return { id, tool, args: JSON.parse(fill(next.json, sent)) };
  }

  const server = createServer((request, response) => {
    void readText(request).then(async (sent) => {
      const { pathname } = new URL(request.url!, "http://127.0.0.1");
      const protocol = protocols.find(({ path }) => path.test(pathname));
      if (!protocol) return response.writeHead(404).end();

      const events = protocol.reply(await nextReply(protocol, sent));
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const event of events) {
        if (typeof event === "object" && "type" in event) response.write(`event: ${event.type}\n`);
        response.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
      }
      return response.end();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, seen, close: () => server.close() };
}
