import { fetch, FormData, Headers, type Dispatcher } from "undici";
import { version } from "../../../shared/build.ts";
import type { Endpoint } from "../../store/opt-in-settings.ts";
import { complaintIn } from "./complaint.ts";
import { readKey, scrub } from "./key.ts";
import { dispatcherFor, proxyFor, rootCause } from "./network.ts";
import { apiFailure, providerError } from "./provider-errors.ts";
import { receive, type Received } from "./receive.ts";

export interface Provider {
  /** Makes one request. It throws unless the provider accepts it and reports no failure. */
  post(path: string, body: object, signal: AbortSignal): Promise<Received>;
  withoutKey(text: string): string;
}

/** Rounds and follow-ups reuse a provider's open connections. */
const dispatchers = new Map<string, Dispatcher>();

/** The only holder of a route's key: the errors that come out of here have been cleaned of it. */
export async function connect(endpoint: Endpoint, dataDir: string): Promise<Provider> {
  const key = await readKey(endpoint, dataDir);
  const base = new URL(endpoint.base_url);
  const proxy = proxyFor(base, endpoint);
  // Gateways take keys in headers of their own.
  const headerSecrets = Object.values(endpoint.headers ?? {}).filter(({ length }) => length >= 12);
  const secrets = [...(key ? [key] : []), ...headerSecrets];

  async function send(path: string, body: object, signal: AbortSignal) {
    const isForm = body instanceof FormData;
    const headers = new Headers({
      "user-agent": `ds-vision/${version}`,
      ...(!isForm && { "content-type": "application/json" }),
      ...(key && { authorization: `Bearer ${key}` }),
    });
    for (const [name, value] of Object.entries(endpoint.headers ?? {})) headers.set(name, value);
    const way = JSON.stringify([proxy, endpoint.proxy]);
    if (!dispatchers.has(way)) dispatchers.set(way, dispatcherFor(base, endpoint));
    return fetch(base.href.replace(/\/$/, "") + path, {
      method: "POST",
      headers,
      body: isForm ? body : JSON.stringify(body),
      signal,
      dispatcher: dispatchers.get(way),
      // A redirect would take the images, and perhaps the key, to a place that nobody configured.
      redirect: "manual",
    });
  }

  function unreached(error: unknown): never {
    const cause = scrub(rootCause(error), secrets);
    const code = /^Proxy response \(40[37]\)/.test(cause) ? "ROUTE_BLOCKED" : "ROUTE_UNAVAILABLE";
    const note = proxy ? ` A proxy is set (${URL.parse(proxy)?.host ?? "not an address"}).` : "";
    throw apiFailure(code, `The request failed: ${cause}.${note}`);
  }

  return {
    async post(path, body, signal) {
      const response = await send(path, body, signal).catch(unreached);
      const received = await receive(response.body);
      const complaint = complaintIn(response.status, received);
      if (!complaint) return received;
      const message = scrub(complaint.message, secrets);
      throw providerError({ ...complaint, message }, response.headers.get("retry-after"));
    },
    // Local servers take placeholders such as EMPTY, which may well be the text in a picture.
    withoutKey: (text) => (key && key.length >= 12 ? text.replaceAll(key, "[removed]") : text),
  };
}
