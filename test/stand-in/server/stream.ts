import { setTimeout as sleep } from "node:timers/promises";
import type { PageSettings } from "../scenario.ts";
import type { Script } from "../script.ts";
import { type Patch, resumeHeader } from "../wire.ts";
import type { Response } from "./http.ts";

export type Stream = ReturnType<typeof openStream>;

/** Longer than the 50 ms by which a browser holds back an XHR's progress events. */
const deliveryMs = 80;

/** One event-stream response. Writing to one that the browser has left does nothing. */
export function openStream(response: Response, script: Script, { transport }: PageSettings) {
  response.writeHead(200, {
    "content-type": "text/event-stream; charset=utf-8",
    "x-ds-sse-heartbeat-timeout-secs": "8",
    [resumeHeader]: script.drop === "no-resume" ? "never" : String(script.resumeAfterMs ?? 0),
  });
  let carried = { p: "", o: "SET" };
  let unsent = Buffer.alloc(0);
  let sent = Promise.resolve();
  let pieces = 0;
  const isOpen = () => response.stream.writable && !response.stream.closed;

  async function trickle(limit: number) {
    while (unsent.length > 0 && isOpen()) {
      // A large prime stride visits every size up to the limit, the same way on each run.
      const size = 1 + ((++pieces * 7919) % limit);
      response.write(unsent.subarray(0, size));
      unsent = unsent.subarray(size);
      await sleep(1);
    }
  }

  function write(text: string) {
    const { cutBytes } = script;
    if (!isOpen()) return;
    if (!cutBytes) return void response.write(text);
    unsent = Buffer.concat([unsent, Buffer.from(text)]);
    sent = sent.then(() => trickle(cutBytes));
  }

  function event(name: string | undefined, data: unknown) {
    if (transport === "unreadable") {
      const packed = Buffer.from(JSON.stringify([name, data])).toString("base64");
      return write(`event: packed\ndata: ${packed}\n\n`);
    }
    write(`${name ? `event: ${name}\n` : ""}data: ${JSON.stringify(data)}\n\n`);
  }

  return {
    event,
    heartbeat: () => write(": \n\n"),

    ready(id: number, modelType: string, parentId = id - 1) {
      const ids = { request_message_id: parentId, response_message_id: id };
      event("ready", { ...ids, model_type: modelType });
    },

    /** Leaves out the path and the operation when they are those of the patch before. */
    patch({ p, o, v }: Required<Patch>) {
      event(undefined, { ...(p !== carried.p && { p }), ...(o !== carried.o && { o }), v });
      carried = { p, o };
    },

    async close(clickBehavior = "none") {
      event("close", { click_behavior: clickBehavior, auto_resume: false });
      await sent;
      response.end();
    },

    async break() {
      await sent;
      await sleep(deliveryMs);
      response.stream.destroy(new Error("The script drops the connection."));
    },
  };
}
