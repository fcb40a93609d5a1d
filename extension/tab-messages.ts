// The messages between the worker and the content script of each tab of the site.
import * as z from "zod/mini";
import { accountStatus } from "../shared/account.ts";
import { callMessage } from "../shared/calls.ts";
import { chat } from "../shared/chat.ts";
import { command } from "../shared/commands.ts";

export const pagePortName = "page";

export const pageCommand = z.union([
  command,
  /** Takes the tab for a job. `isFresh`: the page was loaded for it. */
  z.object({ type: z.literal("claim"), isFresh: z.boolean(), mustLoad: z.boolean() }),
  /** Gets to an empty chat, or checks that the open one is still the one recorded. */
  z.object({ type: z.literal("open_chat"), chat: z.optional(chat) }),
]);
export type PageCommand = z.infer<typeof pageCommand>;

/** `stale`: the tab is ours, but the page must be loaded again. */
export const occupancy = z.enum(["free", "user", "stale"]);
export type Occupancy = z.infer<typeof occupancy>;

/** The user has changed a toggle or a draft. The worker passes it on to the other tabs. */
const userChange = z.object({
  type: z.literal("user_change"),
  draft: z.optional(z.object({ place: z.string(), text: z.string() })),
});

export const toPage = z.discriminatedUnion("type", [
  callMessage,
  userChange,
  z.object({ type: z.literal("ping") }),
  z.object({ type: z.literal("job"), where: z.optional(z.enum(["here", "elsewhere"])) }),
]);
export type ToPage = z.infer<typeof toPage>;

export const fromPage = z.discriminatedUnion("type", [
  callMessage,
  userChange,
  /** The browser is freezing the page. `isFree`: nothing of the user's is in it. */
  z.object({ type: z.literal("asleep"), isFree: z.boolean() }),
  z.object({ type: z.literal("awake") }),
  /** Whether the page shows a message field and no gate. */
  z.object({ type: z.literal("clear"), isClear: z.boolean() }),
  /** The site is still talking, if only in heartbeats. */
  z.object({ type: z.literal("alive") }),
  z.object({ type: z.literal("generating"), count: z.int() }),
  z.object({ type: z.literal("account"), status: accountStatus }),
]);
export type FromPage = z.infer<typeof fromPage>;
