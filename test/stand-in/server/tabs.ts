import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command, PageState } from "../remote.ts";
import type { Request, Response } from "./http.ts";

/** How long a page may take to load before it counts as closed. */
const patienceMs = 10_000;

type Reply = { id: string; state: PageState; error?: string };

/** The server's end of the control channel that every open page holds. */
export function trackTabs() {
  let version = randomUUID();
  /** A tab keeps its place here through reloads, and has a channel while it is mounted. */
  const tabs = new Map<string, Response | undefined>();
  /** Tabs that were told to reload and documents that were served, each with its deadline. */
  const awaited = new Map<string, number>();
  const replies = new Map<string, (reply: Reply) => void>();

  const open = () => [...tabs].flatMap(([id, channel]) => (channel ? [{ id, channel }] : []));
  const expect = (id: string) => awaited.set(id, Date.now() + patienceMs);

  async function settled() {
    while ([...awaited.values()].some((deadline) => deadline > Date.now())) await sleep(5);
  }

  /** Resolves to nothing if the page goes away first. */
  async function command(tab: string, channel: Response, action: Command["action"]) {
    if (action.type === "restart" || action.type === "reload") expect(tab);
    const id = randomUUID();
    const reply = await new Promise<Reply | undefined>((resolve) => {
      const gone = () => resolve(undefined);
      channel.once("close", gone).write(`data: ${JSON.stringify({ id, action })}\n\n`);
      replies.set(id, (reply) => {
        channel.off("close", gone);
        resolve(reply);
      });
    });
    replies.delete(id);
    if (!reply) awaited.delete(tab);
    return reply;
  }

  function connect(query: URLSearchParams, channel: Response) {
    const tab = query.get("tab")!;
    channel.writeHead(200, { "content-type": "text/event-stream" }).write(": \n\n");
    channel.once("close", () => tabs.get(tab) === channel && tabs.set(tab, undefined));
    tabs.set(tab, channel);
    awaited.delete(tab);
    awaited.delete(query.get("load")!);
    if (query.get("version") !== version) void command(tab, channel, { type: "restart" });
  }

  return {
    count: () => open().length,

    /** For when the browser has gone, and with it any page that was still loading. */
    expectNothing: () => awaited.clear(),

    expectLoad() {
      const load = randomUUID();
      expect(load);
      return { load, version };
    },

    async serve(url: URL, request: Request, response: Response) {
      if (request.method === "GET") return connect(url.searchParams, response);
      const reply = (await json(request)) as Reply;
      replies.get(reply.id)?.(reply);
      response.end();
    },

    async restart() {
      version = randomUUID();
      await Promise.all(open().map(({ id, channel }) => command(id, channel, { type: "restart" })));
      await settled();
    },

    async ask(action: Command["action"], index: number) {
      const deadline = Date.now() + patienceMs;
      while (!open().at(index) && Date.now() < deadline) await sleep(5);
      const tab = open().at(index);
      const reply = tab && (await command(tab.id, tab.channel, action));
      if (!reply) throw new Error(`No page of the stand-in is open to ${action.type}.`);
      if (reply.error) throw new Error(`The page could not ${action.type}: ${reply.error}`);
      if (action.type === "reload") await settled();
      return reply.state;
    },
  };
}
