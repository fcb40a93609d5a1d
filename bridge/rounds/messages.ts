import { plannedViews } from "../image/io/views.ts";
import { heightOf, widthOf } from "../image/pixels/box.ts";
import type { PixelBox } from "../image/pixels/raster.ts";
import type { Framing } from "../store/sessions.ts";
import type { Image } from "./attachments.ts";

export interface Message {
  images: Image[];
  framing: Framing;
}

interface Wishes {
  compare?: boolean;
  stitch?: boolean;
  /** The part of each image to show. */
  region?: PixelBox;
}

/** The side to which a crop is enlarged. */
const cropSide = 1000;

export function cropTo(box: PixelBox): Framing {
  return {
    kind: "crop",
    box,
    scale: Math.max(1, cropSide / Math.max(widthOf(box), heightOf(box))),
  };
}

/**
 * The fewest messages of at most `limit` pictures. Tiles take only the room that is left in each,
 * so they never cost a send or part images that could have been seen together.
 * A comparison repeats its first image in each message, as the common reference.
 */
export function planMessages(
  images: Image[],
  limit: number,
  { compare = false, stitch = false, region }: Wishes = {},
): Message[] {
  if (compare && (stitch || limit < 2)) return [{ images, framing: { kind: "stitch" } }];
  const repeated = images.slice(0, compare ? 1 : 0);
  const rest = images.slice(repeated.length);
  const count = Math.ceil(rest.length / (limit - repeated.length));
  const start = (index: number) => Math.ceil((index * rest.length) / count);
  return Array.from({ length: count }, (_, index) => {
    const together = [...repeated, ...rest.slice(start(index), start(index + 1))];
    if (region) return { images: together, framing: cropTo(region) };
    return { images: together, framing: { kind: "views", most: mostViews(together, limit) } };
  });
}

/** The largest number of views that each image may have. */
function mostViews(images: Image[], limit: number): number {
  const total = (most: number) =>
    images.reduce((sum, { width, height }) => sum + plannedViews(width, height, most), 0);
  let most = Math.max(...images.map(({ width, height }) => plannedViews(width, height)));
  while (total(most) > limit) most--;
  return most;
}

/** Names images briefly, as in "media_001, media_017 to media_031". */
export function nameImages(media: { media_id: string }[]): string {
  const number = (index: number) => Number(media[index]?.media_id.replace(/\D+/, ""));
  return media
    .map(({ media_id }, index) => {
      const follows = number(index - 1) === number(index) - 1;
      const precedes = number(index + 1) === number(index) + 1;
      if (follows) return precedes ? "" : ` to ${media_id}`;
      return index === 0 ? media_id : `, ${media_id}`;
    })
    .join("");
}
