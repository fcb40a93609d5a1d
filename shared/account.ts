import * as z from "zod/mini";

export const stopCodes = ["ACCOUNT_MUTED", "QUOTA_EXHAUSTED"] as const;

/** A mute or an exhausted quota. While it stands, nothing is sent. */
export const stop = z.object({
  code: z.enum(stopCodes),
  message: z.string(),
  since: z.number(),
  retry_at: z.string(),
});
export type Stop = z.infer<typeof stop>;

/** False when the site says that it does not apply, and absent when the site does not say. */
const restriction = z.optional(
  z.union([z.literal(false), z.object({ retry_at: z.optional(z.string()) })]),
);

/** What the page's own status request said about the account. */
export const accountStatus = z.object({
  asked_at: z.number(),
  ACCOUNT_MUTED: restriction,
  QUOTA_EXHAUSTED: restriction,
});
export type AccountStatus = z.infer<typeof accountStatus>;
