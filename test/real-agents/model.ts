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
    reply: ({ tool, args, text }) => [
      { type: "message_start", message: { id: "m", role: "assistant", content: [], usage } },
      {
        type: "content_block_start",
        index: 0,
        content_block: tool
          ? { type: "tool_use", id: "toolu_1", name: tool.name, input: {} }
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
    reply: ({ tool, args, text }) => [
      { type: "response.created", response: { id: "r" } },
      {
        type: "response.output_item.done",
        item: tool
          ? {
              type: "function_call",
              call_id: "call_1",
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
    reply({ tool, args, text }) {
      const call = { name: tool?.name, arguments: JSON.stringify(args) };
      const delta = tool
        ? { tool_calls: [{ index: 0, id: "call_1", type: "function", function: call }] }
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

/** A model on loopback that calls `ds_vision` with `args` when it is offered, and then stops. */
export async function startModel(args: object) {
  const seen = { skill: false, result: "" };
  const server = createServer((request, response) => {
    void readText(request).then((sent) => {
      const { pathname } = new URL(request.url!, "http://127.0.0.1");
      const protocol = protocols.find(({ path }) => path.test(pathname));
      if (!protocol) return response.writeHead(404).end();

      const body = JSON.parse(sent);
      const [result] = protocol.results(body);
      if (result) seen.result = JSON.stringify(result);
      seen.skill ||= /ds-vision\/SKILL\.md|after you change it/.test(sent);
      const tool = !result && protocol.tools(body).find(({ name }) => name?.endsWith("ds_vision"));

      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const event of protocol.reply({ tool, args, text: "Done." })) {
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
