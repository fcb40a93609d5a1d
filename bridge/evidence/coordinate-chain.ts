import * as z from "zod";
import type { Box } from "./claim.ts";
import { projectBox, roundBox, wholeImage, type Edges, type Size } from "./coordinates.ts";

export const pageSpace = "page_css_pixels";

const length = z.number().positive();
const size = { width: length, height: length };
const rect = z.looseObject({ x: z.number().min(0), y: z.number().min(0), ...size });
type Rect = Size & { x: number; y: number };

const links = z.looseObject({
  media_id: z.string().min(1),
  source_image: z.looseObject(size),
  /** The picture that the model saw: a crop of the source, at any scale. */
  coordinate_image: z.looseObject({ ...size, crop_from_source: rect }),
  /** The part of the source that the page draws, and how large. */
  render: z.looseObject({
    source_rect: rect,
    css_width: length,
    css_height: length,
    device_pixel_ratio: length,
  }),
  viewport: z.looseObject({ x_css: z.number(), y_css: z.number() }),
  page: z.looseObject({ scroll_x_css: z.number(), scroll_y_css: z.number() }),
  target_geometry: z.looseObject({ manifest_id: z.string().min(1), space: z.literal(pageSpace) }),
});
export type CoordinateChain = z.infer<typeof links>;

const inside = ({ x, y, width, height }: Rect, source: Size) =>
  x + width <= source.width && y + height <= source.height;

/** Every step from a model's box to the page. None has a default: a guessed one moves the result. */
export const coordinateChain = links
  .refine((chain) => inside(chain.coordinate_image.crop_from_source, chain.source_image), {
    path: ["coordinate_image", "crop_from_source"],
    error: "must lie inside source_image",
  })
  .refine((chain) => inside(chain.render.source_rect, chain.source_image), {
    path: ["render", "source_rect"],
    error: "must lie inside source_image",
  });

const edges = ({ x, y, width, height }: Rect): Edges => [x, y, x + width, y + height];

/** A box spans the crop whatever its scale, and CSS sizes already allow for the pixel ratio. */
export function toPage(box: Box, chain: CoordinateChain): Edges {
  const { coordinate_image, render, viewport, page } = chain;
  const inSource = projectBox(box, wholeImage, edges(coordinate_image.crop_from_source));
  const drawn = edges({
    x: viewport.x_css + page.scroll_x_css,
    y: viewport.y_css + page.scroll_y_css,
    width: render.css_width,
    height: render.css_height,
  });
  return roundBox(projectBox(inSource, edges(render.source_rect), drawn), 2);
}
