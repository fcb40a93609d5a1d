import * as z from "zod/mini";

/** The value in JSON text, or undefined if it is not JSON of that shape. */
export function readJson<Schema extends z.ZodMiniType>(
  schema: Schema,
  text: string,
): z.output<Schema> | undefined {
  try {
    return z.parse(schema, JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** A field that the site may drop or change without spoiling the fields around it. */
export function maybe<Schema extends z.ZodMiniType>(schema: Schema) {
  return z.catch(z.optional(schema), undefined);
}

/** Every reply that is not a stream, errors included, comes in this with HTTP 200. */
export const envelope = z.object({
  code: z.number(),
  msg: maybe(z.string()),
  data: maybe(
    z.object({
      biz_code: maybe(z.number()),
      biz_msg: maybe(z.string()),
      biz_data: z.optional(z.unknown()),
    }),
  ),
});
export type Envelope = z.infer<typeof envelope>;

/** The site gives times in seconds. */
export function isoTime(seconds: number | undefined): string | undefined {
  return (seconds && new Date(seconds * 1000).toJSON()) || undefined;
}
