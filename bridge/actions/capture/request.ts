import * as z from "zod";
import { overwrite } from "../../image/io/fields.ts";

const side = z.int().min(50).max(8192);
const selector = z.string().min(1).max(1000);

const options = z
  .strictObject({
    width: side.default(1280).describe("Of the viewport, in CSS pixels."),
    height: side.default(800).describe("Of the viewport, in CSS pixels."),
    scale: z.number().min(0.25).max(4).default(1).describe("The device pixel ratio."),
    full_page: z.boolean().optional().describe("All of the page, not only the viewport."),
    selector: selector.optional().describe("Only the element that this CSS selector matches."),
    wait_for: z
      .union([z.int().min(0).max(30_000), selector])
      .optional()
      .describe("A CSS selector that must be visible first, or milliseconds."),
    color_scheme: z.enum(["light", "dark"]).default("light").describe("What the page is told."),
    out: z.string().min(1).optional().describe("A file or folder. Default: the data folder."),
    overwrite,
  })
  .refine(({ full_page, selector }) => !(full_page && selector), {
    error: "pass full_page or selector, not both",
  });

export const captureRequest = z.object({
  input: z
    .string()
    .min(1)
    .max(8000)
    .describe("A local HTML file, or a loopback address such as http://localhost:3000/."),
  options: options.prefault({}).describe("Named like the command line's flags."),
});
export type CaptureRequest = z.output<typeof captureRequest>;
export type Options = CaptureRequest["options"];
