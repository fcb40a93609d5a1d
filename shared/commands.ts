// What the bridge can ask of the page, and what the page says back. The same commands and events
// pass through every hop: client, native host, worker and content script.
import * as z from "zod/mini";
import { chat } from "./chat.ts";
import { failure } from "./errors.ts";
import { phase } from "./phase.ts";
import { warning } from "./warning.ts";

const turn = z.object({
  type: z.literal("turn"),
  prompt: z.string(),
  /** The type of each image. Their bytes travel ahead of the command, in chunks. */
  images: z.array(z.enum(["image/png", "image/jpeg", "image/webp"])),
  /** The chat to continue. Absent for a new one. */
  chat: z.optional(chat),
});
export type Turn = z.infer<typeof turn>;

export const command = z.discriminatedUnion("type", [
  turn,
  /** Reports the gates and the controls. It changes nothing. */
  z.object({ type: z.literal("inspect") }),
  /** Describes the page's structure and its last stream, with no text of the user's. */
  z.object({ type: z.literal("report") }),
  z.object({ type: z.literal("pick") }),
  z.object({ type: z.literal("forget_picks") }),
]);
export type Command = z.infer<typeof command>;

/** A slice of one image, in base64. Chromium closes the port at a message of more than 1 MiB. */
export const chunk = z.object({ type: z.literal("chunk"), image: z.int(), base64: z.string() });
export type Chunk = z.infer<typeof chunk>;
export const chunkBytes = 720_000;

export const answer = z.object({ text: z.string(), chat, warnings: z.array(warning) });
export type Answer = z.infer<typeof answer>;

export const inspection = z.object({
  page_url: z.string(),
  /** What would stop a turn now. */
  gate: z.optional(failure),
  /** The earliest that a notice of a mute or a quota can have appeared, in epoch milliseconds. */
  shown_since: z.number(),
  /** How each control was found, or null. */
  selectors: z.record(z.string(), z.nullable(z.string())),
});
export type Inspection = z.infer<typeof inspection>;

export const progress = z.discriminatedUnion("type", [
  z.object({ type: z.literal("phase"), phase }),
  /** Send is about to be clicked. From here on the message may have left. */
  z.object({ type: z.literal("sending") }),
]);
export type Progress = z.infer<typeof progress>;

export const outcome = z.discriminatedUnion("type", [
  z.object({ type: z.literal("done"), value: z.unknown() }),
  /** `failure.not_generated` is true when the site said so, which alone allows another send. */
  z.object({ type: z.literal("failed"), failure }),
]);

export const event = z.union([progress, outcome]);
export type Event = z.infer<typeof event>;
