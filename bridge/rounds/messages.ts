import { plannedViews } from "../image/io/views.ts";
import type { Framing } from "../store/sessions.ts";
import type { Image } from "./attachments.ts";

export interface Message {
  images: Image[];
  framing: Framing;
}

/**
 * The fewest messages of at most `limit` pictures. Tiles take only the room that is left in each,
 * so they never cost a send or part images that could have been seen together.
 * A comparison repeats its first image in each message, as the common reference.
 */
export function planMessages(
  images: Image[],
  limit: number,
  { compare = false, stitch = false } = {},
): Message[] {
  if (compare && (stitch || limit < 2)) return [{ images, framing: { kind: "stitch" } }];
  const repeated = images.slice(0, compare ? 1 : 0);
  const rest = images.slice(repeated.length);
  const count = Math.ceil(rest.length / (limit - repeated.length));
  const start = (index: number) => Math.ceil((index * rest.length) / count);
  return Array.from({ length: count }, (_, index) => {
    const together = [...repeated, ...rest.slice(start(index), start(index + 1))];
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
export function nameImages(images: Image[]): string {
  const number = (image?: Image) => Number(image?.id.replace("media_", ""));
  return images
    .map((image, index) => {
      const follows = number(images[index - 1]) === number(image) - 1;
      const precedes = number(images[index + 1]) === number(image) + 1;
      if (follows) return precedes ? "" : ` to ${image.id}`;
      return index === 0 ? image.id : `, ${image.id}`;
    })
    .join("");
}
