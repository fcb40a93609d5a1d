import type { LookupFunction } from "node:net";
import { Agent, EnvHttpProxyAgent, type Dispatcher } from "undici";
import { messageOf } from "../../../shared/errors.ts";
import type { Endpoint } from "../../store/opt-in-settings.ts";
import { hostOf, isLoopback } from "../addresses.ts";

/** The proxy that is set for an address: the route's own, or else a variable's. NO_PROXY may exempt it. */
export function proxyFor(url: URL, { proxy }: Pick<Endpoint, "proxy">): string | undefined {
  if (proxy !== undefined) return proxy || undefined;
  // A local model is chosen so that pictures stay on this machine.
  if (isLoopback(hostOf(url))) return undefined;
  const names = [...(url.protocol === "https:" ? ["https_proxy"] : []), "http_proxy", "all_proxy"];
  const value = names
    .flatMap((name) => [process.env[name], process.env[name.toUpperCase()]])
    .find(Boolean);
  // Both are spellings that curl takes.
  return value?.replace(/^(?!\w+:\/\/)/, "http://").replace(/^socks5h:/, "socks5:");
}

/** How requests reach `url`. `lookup` resolves names where no proxy does. */
export function dispatcherFor(
  url: URL,
  endpoint: Pick<Endpoint, "proxy">,
  lookup?: LookupFunction,
): Dispatcher {
  // The caller's signal holds the deadline, in place of the usual 300 s.
  const options = { headersTimeout: 0, bodyTimeout: 0, ...(lookup && { connect: { lookup } }) };
  const proxy = proxyFor(url, endpoint);
  if (!proxy) return new Agent(options);
  const noProxy = endpoint.proxy ? "" : undefined;
  // Many proxies tunnel to port 443 alone, so plain HTTP is forwarded.
  const terms = { httpProxy: proxy, httpsProxy: proxy, noProxy, proxyTunnel: false };
  return new EnvHttpProxyAgent({ ...options, ...terms });
}

/** "fetch failed" wraps what happened. */
export function rootCause(error: unknown): string {
  const inner: unknown =
    error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
  return inner ? rootCause(inner) : messageOf(error);
}
