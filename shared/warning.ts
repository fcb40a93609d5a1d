import * as z from "zod/mini";

/** Something that the caller should weigh, although the call succeeded. */
export const warning = z.object({
  code: z.string(),
  message: z.string(),
  /** The images, and the claim, that the message is about. */
  media_ids: z.optional(z.array(z.string())),
  statement: z.optional(z.string()),
});
export type Warning = z.infer<typeof warning>;
