import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { sessionId } from "../../rounds/fields.ts";
import { notRead } from "../../store/collection.ts";
import { sessions } from "../../store/sessions.ts";
import { defineAction } from "../definition.ts";
import type { Purged } from "./purge.ts";
import {
  describe,
  summarize,
  updateSession,
  type SessionDetails,
  type SessionSummary,
} from "./sessions.ts";

export type SessionsOutput =
  | { sessions: SessionSummary[]; warnings?: Warning[] }
  | { session: SessionDetails | null; warnings?: Warning[] }
  | Purged;

export default defineAction({
  name: "sessions",
  description:
    "List, describe or close the chats that followup can continue. purge deletes every session, run record, cached answer and run file from this machine, with the popup's history, and takes no other field. Neither close nor purge touches the chats on the site.",
  // Loose, so that a purge sees a field that was meant to narrow it.
  input: z.looseObject({
    operation: z
      .enum(["list", "describe", "close", "purge"])
      .default("list")
      .describe("list is newest first; describe and close take session_id."),
    session_id: sessionId.optional(),
  }),
  example: { operation: "list" },
  fieldErrors: { operation: "SESSIONS_OPERATION_UNSUPPORTED" },

  async handle({ operation, ...fields }, { dataDir }): Promise<SessionsOutput> {
    if (operation === "purge") return (await import("./purge.ts")).purge(fields, dataDir);
    if (operation === "list") {
      const { found, ...reported } = await read(await sessions.ids(dataDir), dataDir);
      found.sort((a, b) => Date.parse(b.last_used_at) - Date.parse(a.last_used_at));
      return { ...reported, sessions: found.map(summarize) };
    }
    const { session_id } = fields;
    if (!session_id)
      throw new VisionError("INVALID_REQUEST", `session_id: required for ${operation}`);
    const { found, ...reported } = await read([session_id], dataDir);
    const session =
      operation === "close"
        ? await updateSession(dataDir, session_id, () => ({ state: "closed" }))
        : found[0];
    return { ...reported, session: session ? describe(session) : null };
  },
});

async function read(ids: string[], dataDir: string) {
  const opened = await Promise.all(ids.map((id) => sessions.open(dataDir, id)));
  const unread = ids.filter((_, at) => opened[at] === "damaged" || opened[at] === "newer");
  const found = opened.filter((session) => typeof session !== "string");
  return { found, ...(unread.length > 0 && { warnings: notRead(unread) }) };
}
