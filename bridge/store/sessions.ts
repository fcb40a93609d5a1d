import * as z from "zod";
import { chat } from "../../shared/chat.ts";
import { collection } from "./collection.ts";

const edges = z.tuple([z.number(), z.number(), z.number(), z.number()]);

const medium = z.object({
  media_id: z.string(),
  name: z.string(),
  width: z.number(),
  height: z.number(),
  sha256: z.string(),
  /** Where a follow-up reads it again. An inline image has one only if its route keeps nothing. */
  path: z.string().optional(),
  /** Of a PDF. */
  page: z.int().optional(),
  /** Of the file at `path`, where that is our copy of an inline image's pixels. */
  copy_sha256: z.string().optional(),
});
export type Medium = z.infer<typeof medium>;

/** One upload, under the id that the prompt gave it: an image, a tile, or images side by side. */
const picture = z.object({
  id: z.string(),
  /** `shows` is in the pixels of that image, and `at` in the picture's own 0-999 coordinates. */
  panels: z.array(z.object({ media_id: z.string(), shows: edges, at: edges })),
});
export type Picture = z.infer<typeof picture>;

/** How images become pictures, so that the same ones can be made again. */
const framing = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("views"), most: z.int() }),
  z.object({ kind: z.literal("stitch") }),
  z.object({ kind: z.literal("crop"), box: edges, scale: z.number() }),
]);
export type Framing = z.infer<typeof framing>;

/** What a route needs to continue a chat. */
const conversation = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("browser"), chat }),
  // An API keeps nothing, so the caller passes the chat's images again with each follow-up.
  z.object({
    kind: z.literal("api"),
    route: z.string(),
    turns: z.array(z.object({ prompt: z.string(), text: z.string() })),
  }),
]);
export type Conversation = z.infer<typeof conversation>;

/** How the chat began. It never changes. */
const origin = z.object({
  task_id: z.string(),
  created_at: z.iso.datetime(),
  objective: z.string(),
  purpose: z.enum(["understand", "extract", "locate"]),
  prompt_hash: z.string(),
  media: z.array(medium),
  framing,
  pictures: z.array(picture),
});
export type Origin = z.infer<typeof origin>;

const session = {
  session_id: z.string(),
  origin,
  conversation,
  last_used_at: z.iso.datetime(),
  followups: z.int(),
  /** `recoverable`: a follow-up left and no answer to it was recorded. */
  state: z.enum(["active", "recoverable", "closed"]),
};
export type Session = z.infer<z.ZodObject<typeof session>>;

/** One record for each chat. */
export const sessions = collection("sessions", session);
