// What passes between the dsh plugin and its part of dsh's page.
import * as z from "zod/mini";

export const channel = "/ds-vision";

export const attachment = z.object({
  attachmentId: z.string(),
  mediaType: z.string(),
  bytes: z.number(),
  width: z.number(),
  height: z.number(),
  name: z.optional(z.string()),
});
export type Attachment = z.infer<typeof attachment>;

export const routeLists = [
  "understand",
  "extract",
  "locate",
  "fallbacks",
  "generate",
  "edit",
] as const;
export type RouteList = (typeof routeLists)[number];

const routeRow = z.object({
  /** Its place in the saved list. Fields that the card does not show are taken from there. */
  from: z.optional(z.int()),
  browser: z.boolean(),
  model: z.string(),
  base_url: z.string(),
  /** `protocol`, or for an edit route `body`. Empty for the default. */
  form: z.string(),
  hasKey: z.boolean(),
  /** A new key. A saved one never goes to the page. */
  key: z.string(),
});
export type RouteRow = z.infer<typeof routeRow>;

export const cardSettings = z.object({
  /** Of the text that was read, so that a later edit of the file is not overwritten. */
  revision: z.string(),
  routes: z.record(z.enum(routeLists), z.array(routeRow)),
  gui: z.object({
    enabled: z.boolean(),
    /** Absent when any host is allowed. */
    allowed_hosts: z.optional(z.array(z.string())),
    max_steps: z.number(),
  }),
});
export type CardSettings = z.infer<typeof cardSettings>;

export const linkStatus = z.object({
  checks: z.array(
    z.object({
      name: z.string(),
      ok: z.boolean(),
      message: z.string(),
      manual_action: z.nullish(z.string()),
    }),
  ),
});
