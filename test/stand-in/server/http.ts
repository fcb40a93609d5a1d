import type { Http2ServerRequest, Http2ServerResponse } from "node:http2";
import type { Envelope } from "../wire.ts";

export type Request = Http2ServerRequest;
export type Response = Http2ServerResponse;

export function send(response: Response, status: number, type: string, body: string | Buffer) {
  const charset = typeof body === "string" ? "; charset=utf-8" : "";
  response.writeHead(status, { "content-type": type + charset }).end(body);
}

export function sendJson(response: Response, envelope: Envelope) {
  send(response, 200, "application/json", JSON.stringify(envelope));
}

export function biz(code: number, message: string, data: unknown = null): Envelope {
  return { code: 0, msg: "", data: { biz_code: code, biz_msg: message, biz_data: data } };
}

export const ok = (data: unknown) => biz(0, "", data);

export const epochSeconds = () => Date.now() / 1000;

/** The code for a mute differs from one endpoint to the next. */
export function muted(code: number, until = epochSeconds() + 86_400) {
  return biz(code, "user is muted", { is_muted: 1, mute_until: until });
}
