import * as z from "zod/mini";

const words = {
  starting: "starting",
  preparing: "preparing the images",
  queued: "queued ({count} ahead)",
  pace: "keeping the pace: sending in {count} s",
  busy: "the site is busy: sending in {count} s",
  opening: "opening a chat",
  own_chat: "waiting for the user's own chat",
  uploading: "uploading",
  waiting: "waiting for the answer",
  picking: "click in the window: {name}",
  asking: "asking {name}",
  correcting: "asking for a corrected ledger",
  reading_video: "reading the video",
  decoding_video: "decoding the whole video, because its index does not match its pictures",
  extracting: "extracting frame {count} of {total}",
  scanning: "measuring frame {count} of {total}",
  loading_page: "opening",
  handed_over: "waiting for the user",
  warning: "{name}",
};

const look = { round: z.optional(z.enum(["A", "B", "C"])), part: z.optional(z.string()) };
const steps = <const Steps extends (keyof typeof words)[]>(...names: Steps) => z.enum(names);

/** What a job is doing. `round` and `part` say for which look, and at which of its messages. */
export const phase = z.discriminatedUnion("step", [
  z.object({ ...look, step: steps("starting", "preparing", "opening", "own_chat", "uploading") }),
  z.object({ ...look, step: steps("waiting", "correcting", "reading_video", "decoding_video") }),
  z.object({ ...look, step: steps("loading_page", "handed_over") }),
  z.object({ ...look, step: steps("queued", "pace", "busy"), count: z.int() }),
  z.object({ ...look, step: steps("extracting", "scanning"), count: z.int(), total: z.int() }),
  z.object({ ...look, step: steps("picking", "asking", "warning"), name: z.string() }),
]);
export type Phase = z.infer<typeof phase>;

/** A phase in English, for an agent or a terminal. */
export function phaseText({ step, round, part, ...rest }: Phase): string {
  const values: Record<string, string | number> = rest;
  const doing = words[step].replace(/\{(\w+)\}/g, (_, key: string) => String(values[key]));
  const where = [part, round && `round ${round}`].filter(Boolean).join(", ");
  return where ? `${where}: ${doing}` : doing;
}
