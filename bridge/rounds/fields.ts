import * as z from "zod";

// The fields that several actions share, so that each has one meaning and one description.

export const objective = z
  .string()
  .refine((text) => text.trim() !== "", "must not be empty")
  .describe("What to find out, in a sentence or two.");

export const inputs = z
  .array(z.string().min(1))
  .min(1)
  .max(50)
  .describe(
    'Local image paths, data URLs, or "pasted" for images that the user pasted into this chat. Up to 50; they become media_001, media_002 and so on.',
  );

export const rounds = z
  .enum(["1", "2", "auto"])
  .describe(
    "1: one unverified look. auto: two, and a third for a conflict. 2: a third for all open.",
  );

export const language = z
  .enum(["zh", "en"])
  .optional()
  .describe("Of the prompt and answer. By default, the language of the question.");

export const session = z
  .string()
  .default("auto")
  .describe("new skips the cache. With auto, the same call within an hour costs no send.");

export const sessionId = z.string().describe("The session_id of an earlier result.");

/** Claims that a caller brings: a statement each, or a claim from an earlier result. */
export const callerClaims = z
  .array(z.union([z.string(), z.looseObject({})]))
  .max(500)
  .refine((claims) => isShallow(claims, 16), "a claim may nest at most 16 deep");

function isShallow(value: unknown, room: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return room >= 0 && Object.values(value).every((inner) => isShallow(inner, room - 1));
}

export const annotate = z
  .boolean()
  .default(false)
  .describe("Also write a picture with the numbered boxes, for a person to look at.");

export const aboutOptions = "Settings of one action; see help.";
