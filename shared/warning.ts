import * as z from "zod/mini";

/** Something that the caller should weigh, although the call succeeded. */
export const warning = z.object({ code: z.string(), message: z.string() });
export type Warning = z.infer<typeof warning>;
