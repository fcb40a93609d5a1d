import { overlapOf } from "../image/pixels/box.ts";
import type { Picture } from "../store/sessions.ts";
import type { Scene, PlacedClaim } from "./placement.ts";

/**
 * Drops the lines that a round read twice because two tiles overlap: those that end one tile's
 * list and begin a later one's. Text that merely recurs elsewhere in the image stays.
 * Repeats that have a place need no such care, since voting sees that they are in one spot.
 */
export function withoutOverlaps(
  placedClaims: PlacedClaim[],
  { media, pictures }: Scene,
): PlacedClaim[] {
  const tiles = pictures
    .filter(({ id }) => !media.some(({ media_id }) => media_id === id))
    .map((tile) => ({
      tile,
      lines: placedClaims.filter(
        ({ pictureId, boxes, points }) =>
          pictureId === tile.id && boxes.length + points.length === 0,
      ),
    }));
  const repeats = new Set(
    tiles.flatMap((later, index) =>
      tiles
        .slice(0, index)
        .filter(({ tile }) => isAbove(tile, later.tile))
        .flatMap(({ lines }) => later.lines.slice(0, seamLength(lines, later.lines))),
    ),
  );
  return placedClaims.filter((placedClaim) => !repeats.has(placedClaim));
}

function isAbove({ panels: [upper] }: Picture, { panels: [lower] }: Picture): boolean {
  if (!upper || !lower || upper.media_id !== lower.media_id) return false;
  return upper.shows[0] === lower.shows[0] && overlapOf(upper.shows, lower.shows) > 0;
}

/** No overlap is taller than this many lines of text. */
const longestSeam = 20;

function seamLength(upper: PlacedClaim[], lower: PlacedClaim[]): number {
  const [tail, head] = [upper.slice(-longestSeam).map(text), lower.slice(0, longestSeam).map(text)];
  let length = Math.min(tail.length, head.length);
  while (length > 0 && !tail.slice(-length).every((line, index) => line === head[index])) length--;
  return length;
}

/** The same line has a different number in each tile. */
function text({ claim }: PlacedClaim): string {
  return claim.statement.replace(/^(?:(?:line|row) \d+|第\s?\d+\s?行)/i, "");
}
