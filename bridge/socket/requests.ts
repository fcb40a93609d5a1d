// What a client and the host say on the socket. A connection carries one request, and closing it
// cancels that request.
import * as z from "zod";
import { chunk, command, event } from "../../shared/commands.ts";

export const request = z.discriminatedUnion("type", [
  /** Asks for a place in the queue. The command follows when the host says `your_turn`. */
  z.object({ type: z.literal("queue"), client: z.string(), sends: z.boolean() }),
  /** Runs beside the queue, for commands that leave the page as it is. */
  z.object({ type: z.literal("look"), what: z.enum(["inspect", "report"]) }),
  z.object({ type: z.literal("resume") }),
  /** Answered once the extension has introduced itself. */
  z.object({ type: z.literal("ping") }),
]);
export type Request = z.infer<typeof request>;

export const payload = z.union([chunk, command]);

export const response = z.union([z.object({ type: z.literal("your_turn") }), event]);
export type Response = z.infer<typeof response>;
