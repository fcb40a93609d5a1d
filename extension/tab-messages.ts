// The messages between the worker and the content script of each tab of the site.
import * as z from "zod/mini";
import { accountStatus } from "../shared/account.ts";
import { callMessage } from "../shared/calls.ts";
import { chat } from "../shared/chat.ts";
import { command } from "../shared/commands.ts";

export const pagePortName = "page";

export const pageCommand = z.union([
  command,
  /** Asks whether the user has made this tab their own. */
  z.object({ type: z.literal("occupancy") }),
  /** Gets to an empty chat, or checks that the open one is still the one recorded. */
  z.object({ type: z.literal("open_chat"), chat: z.optional(chat) }),
]);
export type PageCommand = z.infer<typeof pageCommand>;

/** `gate`: the user is needed, or is busy, at a sign-in or a check, so the page must not reload. */
export const occupancy = z.enum(["free", "user", "gate"]);
export type Occupancy = z.infer<typeof occupancy>;

export const fromPage = z.discriminatedUnion("type", [
  callMessage,
  /** The site is still talking, if only in heartbeats. */
  z.object({ type: z.literal("alive") }),
  z.object({ type: z.literal("generating"), count: z.int() }),
  z.object({ type: z.literal("account"), status: accountStatus }),
]);
export type FromPage = z.infer<typeof fromPage>;
