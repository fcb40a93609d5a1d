import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";

const edge = z.int().min(0).max(999);
const side = z.int().min(200).max(4096);
const distance = z.number().min(-100_000).max(100_000);

export const guiRequest = z.strictObject({
  operation: z.enum([
    "open",
    "snapshot",
    "click",
    "hover",
    "type",
    "keypress",
    "scroll",
    "wait",
    "close",
  ]),
  url: z.string().max(8000).optional().describe("open: an http(s) address."),
  width: side.optional().describe("open: the viewport's, in CSS pixels."),
  height: side.optional().describe("open: the viewport's, in CSS pixels."),
  snapshot_id: z
    .string()
    .optional()
    .describe(
      "click, hover, type, keypress, scroll: the latest snapshot's id. Each is good for one action.",
    ),
  element_id: z
    .string()
    .optional()
    .describe("The element to act on, such as e3: from elements, or a target_id from map."),
  box: z
    .tuple([edge, edge, edge, edge])
    .refine(([x1, y1, x2, y2]) => x1 <= x2 && y1 <= y2, "must be in the order x1, y1, x2, y2")
    .optional()
    .describe(
      "click, hover, scroll: x1, y1, x2, y2 (0-999) on the screenshot, where there is no element.",
    ),
  text: z
    .string()
    .max(100_000)
    .optional()
    .describe(
      "type: replaces the element's text, or picks an option; with no element, goes to the focus.",
    ),
  key: z.string().min(1).max(50).optional().describe("keypress: such as Enter, Tab or Control+a."),
  delta_y: distance
    .optional()
    .describe("scroll: CSS pixels down; negative is up. Default: most of a screen."),
  delta_x: distance.optional().describe("scroll: CSS pixels to the right."),
  ms: z
    .int()
    .min(0)
    .max(600_000)
    .optional()
    .describe("wait: how long (default 1000; 30000 for the user)."),
  accept_dialog: z.boolean().optional().describe("Accept a confirm dialog that this action opens."),
  live_page: z
    .boolean()
    .optional()
    .describe(
      "For a page with clocks or animation: only the view, the element and its row must be unchanged.",
    ),
});
export type GuiRequest = z.output<typeof guiRequest>;

export function need<Field extends keyof GuiRequest>(
  request: GuiRequest,
  field: Field,
): NonNullable<GuiRequest[Field]> {
  const value = request[field];
  if (value !== undefined) return value;
  throw new VisionError("INVALID_REQUEST", `${field}: required for ${request.operation}`);
}
