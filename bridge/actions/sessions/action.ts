import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";
import { sessionId } from "../../rounds/fields.ts";
import { describe, summarize, updateSession } from "./sessions.ts";
import { deleteRecords } from "../../store/expiry.ts";
import { sessions } from "../../store/sessions.ts";
import { defineAction } from "../definition.ts";

export default defineAction({
  name: "sessions",
  description:
    "List, describe or close the chats that followup can continue. purge deletes every session, run record, cached answer and run file from this machine. Neither close nor purge touches the chats on the site.",
  input: z.object({
    operation: z
      .enum(["list", "describe", "close", "purge"])
      .default("list")
      .describe("list is newest first; describe and close take session_id."),
    session_id: sessionId.optional(),
  }),
  example: { operation: "list" },
  fieldErrors: { operation: "SESSIONS_OPERATION_UNSUPPORTED" },

  async handle({ operation, session_id }, { dataDir }) {
    if (operation === "list") {
      const all = await sessions.list(dataDir);
      all.sort((a, b) => Date.parse(b.last_used_at) - Date.parse(a.last_used_at));
      return { sessions: all.map(summarize) };
    }
    if (operation === "purge") {
      if (!session_id) return { removed: await deleteRecords(dataDir) };
      const message =
        "session_id: purge deletes every session, so it takes none. Use close for one.";
      throw new VisionError("INVALID_REQUEST", message);
    }
    if (!session_id)
      throw new VisionError("INVALID_REQUEST", `session_id: required for ${operation}`);
    const session = await (operation === "close"
      ? updateSession(dataDir, session_id, () => ({ state: "closed" }))
      : sessions.get(dataDir, session_id));
    return { session: session ? describe(session) : null };
  },
});
