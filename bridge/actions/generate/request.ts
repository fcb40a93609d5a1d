import * as z from "zod";
import type { Warning } from "../../../shared/warning.ts";
import { overwrite } from "../../image/io/fields.ts";
import type { Attempt } from "../../routes/route.ts";

export const imageRequest = z.object({
  operation: z
    .enum(["generate", "edit"])
    .optional()
    .describe("Default: edit if there are inputs, and otherwise generate."),
  prompt: z.string().trim().min(1).max(32_000).describe("What to draw, or what to change."),
  inputs: z
    .array(z.string())
    .max(16)
    .default([])
    .describe("edit: local paths or data URLs. The first is the image to change."),
  mask: z
    .string()
    .optional()
    .describe("edit: an image of the first input's size, transparent where it may change."),
  size: z
    .string()
    .regex(/^[\w:*]{1,20}$/, "expected a size such as 1024x1024")
    .optional()
    .describe("Such as 1024x1024. Default: the provider's."),
  out: z
    .string()
    .optional()
    .describe("A .png, .jpg or .webp file, or a folder. Default: the data folder."),
  overwrite,
});
export type ImageRequest = z.output<typeof imageRequest>;

export interface ImageOutput {
  operation: "generate" | "edit";
  status: "completed";
  path: string;
  format: string;
  width: number;
  height: number;
  sha256: string;
  /** The prompt that the provider drew from, where it rewrote ours. */
  revised_prompt?: string;
  /** Present for a file in the data folder, which expires. */
  next?: string;
  route: string;
  attempts: Attempt[];
  warnings: Warning[];
}
