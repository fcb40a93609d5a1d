import { once } from "node:events";
import { createSecureServer, type Http2Session } from "node:http2";
import type { AddressInfo } from "node:net";
import { isDeepStrictEqual } from "node:util";
import { offlineFlags } from "../chromium.ts";
import { type Action, controlPath } from "./remote.ts";
import { defaultScenario, type Scenario } from "./scenario.ts";
import { serveApi } from "./server/api.ts";
import { makeCertificate } from "./server/certificate.ts";
import { chatEditor } from "./server/chats.ts";
import { bundlePage, pageHtml, scriptPath } from "./server/document.ts";
import { type Request, type Response, send } from "./server/http.ts";
import { clearState, createState, pageSettings } from "./server/state.ts";
import { trackTabs } from "./server/tabs.ts";

export type { Action, PageState } from "./remote.ts";
export type { CompletionRequest, Scenario } from "./scenario.ts";
export type { Script } from "./script.ts";
export type Site = Awaited<ReturnType<typeof startSite>>;

const host = "chat.deepseek.com";

/** Serves a stand-in for the site on loopback, for a browser started with `browserFlags`. */
export async function startSite() {
  const [{ key, cert, spki }, script] = await Promise.all([makeCertificate(host), bundlePage()]);
  const state = createState();
  const tabs = trackTabs();

  async function route(request: Request, response: Response) {
    const url = new URL(request.url, `https://${host}`);
    if (url.pathname === controlPath) return tabs.serve(url, request, response);
    if (url.pathname === scriptPath) {
      response.setHeader("cache-control", "max-age=3600");
      return send(response, 200, "text/javascript", script);
    }
    if (request.headers["sec-fetch-dest"] !== "document") {
      return serveApi(state, url, request, response);
    }
    response.setHeader("cache-control", "no-store");
    const boot = { settings: pageSettings(state), ...tabs.expectLoad() };
    send(response, 200, "text/html", pageHtml(boot));
  }

  const server = createSecureServer({ key, cert, maxSessionMemory: 256 }, (request, response) => {
    route(request, response).catch((error: unknown) => {
      // A browser that is killed in mid-request is a scenario, and no fault of the stand-in.
      if (!request.aborted) console.error("The stand-in failed on", request.url, error);
      response.destroy();
    });
  });
  const sessions = new Set<Http2Session>();
  server.on("session", (session) => {
    sessions.add(session);
    session.once("close", () => {
      sessions.delete(session);
      if (sessions.size === 0) tabs.expectNothing();
    });
    // The default window of 64 kB makes a large upload crawl.
    session.setLocalWindowSize(2 ** 24);
  });
  server.updateSettings({ initialWindowSize: 2 ** 24 });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    port,
    browserFlags: [
      ...offlineFlags(`MAP ${host} 127.0.0.1:${port}`),
      `--ignore-certificate-errors-spki-list=${spki}`,
    ],
    received: state.received,
    chats: chatEditor(state),

    /** If a page setting changes, resolves once every open page is back at `/` with empty storage. */
    async set(changes: Partial<Scenario>) {
      const before = pageSettings(state);
      state.scenario = { ...state.scenario, ...changes };
      if (!isDeepStrictEqual(before, pageSettings(state))) await tabs.restart();
    },

    /** Changes the site behind the back of its open pages, which learn of it when they next load. */
    setQuietly(changes: Partial<Scenario>) {
      state.scenario = { ...state.scenario, ...changes };
    },

    /** Forgets everything. Open pages always reload, so no draft, chip or toggle outlives a test. */
    async reset() {
      state.scenario = defaultScenario;
      clearState(state);
      await tabs.restart();
    },

    /** `tab` counts the open tabs from the oldest. The default is the newest; it waits for one. */
    act: (action: Action, tab = -1) => tabs.ask(action, tab),
    inspect: (tab = -1) => tabs.ask({ type: "inspect" }, tab),
    openTabs: tabs.count,

    async close() {
      state.lifetime.abort();
      server.close();
      for (const session of sessions) session.destroy();
      await once(server, "close");
    },
  };
}
