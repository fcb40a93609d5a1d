import { afterEach, expect, test, vi } from "vitest";
import { proxyFor } from "../../bridge/routes/api/network.ts";
import { askOnce, routeOver } from "./ask.ts";
import { serve } from "./configured.ts";
import { completion } from "./loopback.ts";

afterEach(() => vi.unstubAllEnvs());

const names = ["http_proxy", "https_proxy", "all_proxy", "no_proxy"];
function setVariables(values) {
  for (const name of names.flatMap((lower) => [lower, lower.toUpperCase()])) {
    vi.stubEnv(name, values[name]);
  }
}

/** It answers for whatever it is asked to forward to, and reaches nothing. */
const serveProxy = () => serve(() => completion("Proxied."));

test("a route's own proxy carries its requests, with its password", async () => {
  const proxy = await serveProxy();
  const { reply, server } = await askOnce(() => completion("Direct."), {
    proxy: `http://me:secret@${proxy.host}`,
  });
  expect([reply.text, server.requests]).toEqual(["Proxied.", []]);
  expect(proxy.requests[0]).toMatchObject({
    url: `${server.origin}/v1/chat/completions`,
    headers: { "proxy-authorization": `Basic ${btoa("me:secret")}` },
  });
});

test("a variable's proxy carries a remote route's requests, and never a local model's", async () => {
  const proxy = await serveProxy();
  setVariables({ HTTP_PROXY: proxy.host });
  const remote = await routeOver({ understand: [{ model: "m", base_url: "http://far.test/v1" }] });
  expect((await remote.ask()).text).toBe("Proxied.");
  expect((await askOnce(() => completion("Direct."))).reply.text).toBe("Direct.");
});

test("HTTPS goes through a tunnel that the key is not shown to, and a refusal names the proxy", async () => {
  const proxy = await serveProxy();
  const tunnels = [];
  proxy.server.on("connect", ({ url, headers }, socket) => {
    tunnels.push([url, headers.authorization]);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  setVariables({ HTTPS_PROXY: `http://me:secret@${proxy.host}` });
  vi.stubEnv("SEER_KEY", "sk-0123456789abcdef");
  const entry = { model: "m", base_url: "https://far.test/v1", api_key_env: "SEER_KEY" };
  const reply = await (await routeOver({ understand: [entry] })).ask();
  expect(tunnels).toEqual([["far.test:443", undefined]]);
  expect(reply).toMatchObject({
    code: "ROUTE_BLOCKED",
    message: expect.stringContaining(proxy.host),
  });
  expect(reply.message).not.toContain("secret");
});

test.each([
  [{ ALL_PROXY: "socks5h://127.0.0.1:1080" }, {}, "socks5://127.0.0.1:1080"],
  [{ https_proxy: "a:1", HTTP_PROXY: "b:2" }, {}, "http://a:1"],
  [{ HTTPS_PROXY: "a:1" }, { proxy: false }, undefined],
])("with %j and %j the proxy is %s", (variables, entry, proxy) => {
  setVariables(variables);
  expect(proxyFor(new URL("https://far.test"), entry)).toBe(proxy);
});
