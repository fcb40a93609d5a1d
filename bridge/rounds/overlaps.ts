// Tiles overlap, so a look may report one thing once for each tile that shows it.
import { isPlaced } from "../evidence/claim.ts";
import { intersection } from "../evidence/geometry.ts";
import { file } from "../evidence/vote/ballot.ts";
import { keyOf } from "../evidence/vote/sameness.ts";
import { iou, overlapOf, unionOf } from "../image/pixels/box.ts";
import type { Picture } from "../store/sessions.ts";
import { moveTo, type Scene, type Seen } from "./placement.ts";

export function withoutOverlaps(claims: Seen[], scene: Scene): Seen[] {
  const tiles = scene.pictures.filter(
    ({ id, panels }) => panels.length === 1 && id !== panels[0]!.media_id,
  );
  if (tiles.length === 0) return claims;
  const dropped = new Set([...repeatedLines(claims, tiles), ...joinPieces(claims, scene)]);
  return claims.filter((claim) => !dropped.has(claim));
}

/** Those that end one tile's list and begin a later one's. Text that recurs elsewhere stays. */
function repeatedLines(claims: Seen[], tiles: Picture[]): Seen[] {
  const lists = tiles.map((tile) => ({
    tile,
    lines: claims.filter((claim) => claim.pictureId === tile.id && !isPlaced(claim)),
  }));
  return lists.flatMap((later, index) =>
    lists
      .slice(0, index)
      .filter(({ tile }) => isAbove(tile, later.tile))
      .flatMap(({ lines }) => later.lines.slice(0, seamLength(lines, later.lines))),
  );
}

function isAbove({ panels: [upper] }: Picture, { panels: [lower] }: Picture): boolean {
  if (!upper || !lower || upper.media_id !== lower.media_id) return false;
  return upper.shows[0] === lower.shows[0] && overlapOf(upper.shows, lower.shows) > 0;
}

/** No overlap is taller than this many lines of text. */
const longestSeam = 20;

function seamLength(upper: Seen[], lower: Seen[]): number {
  const text = ({ statement }: Seen) => statement;
  const [tail, head] = [upper.slice(-longestSeam).map(text), lower.slice(0, longestSeam).map(text)];
  let length = Math.min(tail.length, head.length);
  while (length > 0 && !tail.slice(-length).every((line, index) => line === head[index])) length--;
  return length;
}

/** Gives the first piece of each thing the box of all its pieces, and returns the other pieces. */
function joinPieces(claims: Seen[], scene: Scene): Seen[] {
  const shown = new Map(scene.pictures.map(({ id, panels }) => [id, panels[0]!.shows]));
  // Two pieces of one thing look alike in the part that both of their pictures show.
  const areOne = (a: Seen, b: Seen) => {
    const both = intersection(shown.get(a.pictureId!)!, shown.get(b.pictureId!)!);
    const [x, y] = [a.at.boxes[0]!, b.at.boxes[0]!];
    return (
      a.pictureId !== b.pictureId &&
      overlapOf(x, y) > 0 &&
      iou(intersection(x, both), intersection(y, both)) > 0.5
    );
  };
  const alike = new Map<string, Seen[]>();
  for (const claim of claims) if (claim.at.boxes.length === 1) file(alike, keyOf(claim), claim);
  return [...alike.values()].flatMap((pieces) => {
    let things: Seen[][] = [];
    for (const piece of pieces.slice(0, 300)) {
      const joined = things.filter((thing) => thing.some((other) => areOne(piece, other)));
      things = [...things.filter((thing) => !joined.includes(thing)), [...joined.flat(), piece]];
    }
    return things.flatMap((thing) => {
      // The overview is coarse, so its box counts only where the tiles' may be a part.
      const onTiles = thing.filter(({ pictureId, mediaId }) => pictureId !== mediaId);
      const boxes = (onTiles.length > 1 ? onTiles : thing).map(({ at }) => at.boxes[0]!);
      const kept = onTiles[0] ?? thing[0]!;
      moveTo(kept, { boxes: [boxes.reduce(unionOf)], points: kept.at.points }, scene);
      return thing.filter((piece) => piece !== kept);
    });
  });
}
