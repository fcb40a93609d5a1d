import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/**
 * A server on loopback. `reply(request, response)` returns a JSON body, or `[status, body,
 * headers]`, or nothing if it answers by itself or never.
 */
export async function listen(reply) {
  const requests = [];
  const server = createServer((incoming, response) => void respond(incoming, response));
  async function respond(incoming, response) {
    const { url, method, headers } = incoming;
    const bytes = await buffer(incoming);
    const json = headers["content-type"] === "application/json" ? JSON.parse(bytes) : undefined;
    const request = { url, method, headers, bytes, json };
    requests.push(request);
    const answer = await reply(request, response);
    if (answer === undefined) return;
    const [status, body, extra] = Array.isArray(answer) ? answer : [200, answer];
    const isRaw = typeof body === "string" || Buffer.isBuffer(body);
    response.writeHead(status, {
      "content-type": isRaw ? "text/html" : "application/json",
      ...extra,
    });
    response.end(isRaw ? body : JSON.stringify(body));
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  return { server, host, origin: `http://${host}`, requests, close };
}

// The bodies below follow the types of the openai package and DeepSeek's table of error codes.

export function completion(content, { finish_reason = "stop", ...message } = {}) {
  return {
    id: "chatcmpl-1",
    object: "chat.completion",
    choices: [{ index: 0, finish_reason, message: { role: "assistant", content, ...message } }],
    usage: { prompt_tokens: 120, completion_tokens: 30, total_tokens: 150 },
  };
}

export function outputMessage(text, fields = {}) {
  const content = [{ type: "output_text", text, annotations: [] }];
  return {
    type: "message",
    id: "msg_1",
    role: "assistant",
    status: "completed",
    content,
    ...fields,
  };
}

export function modelResponse(output, fields = {}) {
  return {
    id: "resp_1",
    object: "response",
    status: "completed",
    error: null,
    incomplete_details: null,
    output,
    usage: { input_tokens: 120, output_tokens: 30, total_tokens: 150 },
    ...fields,
  };
}

export function failure(status, message, code = null, headers = {}) {
  return [
    status,
    { error: { message, type: "invalid_request_error", param: null, code } },
    headers,
  ];
}
