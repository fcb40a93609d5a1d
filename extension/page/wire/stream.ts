import { createParser } from "eventsource-parser";
import * as z from "zod/mini";
import { maybe, readJson } from "./json.ts";
import { siteMessage, type SiteMessage } from "./message.ts";
import { createPatcher, patch } from "./patches.ts";

const hint = z.object({
  type: maybe(z.string()),
  content: maybe(z.string()),
  finish_reason: maybe(z.string()),
});
export type Hint = z.infer<typeof hint>;

const tree = z.object({ response: siteMessage });
/** A patch to these that we cannot apply would leave the answer with a hole. */
const vitalPath = /^(response(\/(status|content|fragments(\/-?\d+(\/(content|type))?)?))?)?$/;

export type Stream = ReturnType<typeof createStream>;

/** One answer as it grows. The page may reconnect, so it can span several responses. */
export function createStream() {
  const holder: { root?: unknown } = {};
  const state = {
    /** The site's error notice, if it gave one. */
    hint: undefined as Hint | undefined,
    /** Whether a snapshot has come, which means that the site began to generate. */
    hasBegun: false,
    isClosed: false,
    /** Whether a part was lost or not understood since the last snapshot. */
    isDamaged: false,
    /** The names of the events and patches seen, for a bug report. */
    shape: new Set<string>(),
  };

  /** Begins one response. Returns what takes its text, cut anywhere. */
  function connect(): (text: string) => void {
    state.isClosed = false;
    const applyPatch = createPatcher(holder, ({ path, op, ok }) => {
      state.shape.add(`${op} /${path.replace(/-?\d+/g, "N")}`);
      if (ok && path === "") {
        state.hasBegun ||= tree.safeParse(holder.root).success;
        state.isDamaged = false;
      }
      if (!ok && vitalPath.test(path)) state.isDamaged = true;
    });
    const parser = createParser({
      onEvent({ event = "delta", data }) {
        state.shape.add(`event ${event}`);
        if (event === "delta") {
          const next = readJson(patch, data);
          if (next) applyPatch(next);
          else if (!readJson(z.strictObject({}), data)) state.isDamaged = true;
        } else if (event === "hint" || event === "toast") {
          const notice = readJson(hint, data);
          if (notice?.type === "error" || notice?.finish_reason) state.hint = notice;
        } else if (event === "close") {
          state.isClosed = true;
        }
      },
    });
    return (text) => parser.feed(text);
  }

  const message = (): SiteMessage | undefined => tree.safeParse(holder.root).data?.response;
  return { state, connect, message };
}
