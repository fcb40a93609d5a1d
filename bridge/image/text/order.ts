import { heightOf, widthOf } from "../pixels/box.ts";
import { distance, type Rgb } from "../pixels/color.ts";
import type { PixelBox } from "../pixels/raster.ts";

interface Placed {
  box: PixelBox;
  ground: Rgb;
}

export function onOneRow(a: PixelBox, b: PixelBox): boolean {
  return Math.min(a[3], b[3]) - Math.max(a[1], b[1]) >= 0.6 * Math.min(heightOf(a), heightOf(b));
}

/** Columns and sidebars one after the other, and a table row by row. */
export function inReadingOrder<Item extends Placed>(items: Item[]): Item[] {
  if (items.length < 2) return items;
  const columns = cut(items, 0);
  for (let at = 1; at < Math.min(columns.length, 4); at++) {
    const [left, right] = [columns.slice(0, at).flat(), columns.slice(at).flat()];
    if (!sharesRows(left, right)) return [...inReadingOrder(left), ...inReadingOrder(right)];
  }
  const bands = cut(items, 1, 0.7);
  if (bands.length > 1) return bands.flatMap(inReadingOrder);
  if (columns.length > 1) return columns.flatMap(inReadingOrder);
  return items.toSorted((a, b) =>
    onOneRow(a.box, b.box) ? a.box[0] - b.box[0] : a.box[1] - b.box[1],
  );
}

/** The groups between the empty lanes along an axis that are at least `share` of the widest. */
function cut<Item extends Placed>(items: Item[], axis: 0 | 1, share = 0): Item[][] {
  const sorted = items.toSorted((a, b) => a.box[axis] - b.box[axis]);
  let end = Infinity;
  const gaps = sorted.map(({ box }, at) => {
    const gap = box[axis] - end;
    end = Math.max(at === 0 ? 0 : end, box[axis + 2]!);
    return gap;
  });
  const least = share * gaps.reduce((a, b) => Math.max(a, b), 0);
  const groups: Item[][] = [];
  for (const [at, item] of sorted.entries()) {
    if (at === 0 || gaps[at]! >= least) groups.push([]);
    groups.at(-1)!.push(item);
  }
  return groups;
}

/** Whether two sides are columns of one table or form. Columns of prose can line up too. */
function sharesRows(left: Placed[], right: Placed[]): boolean {
  const isProse = (side: Placed[]) =>
    side.length > 3 &&
    side.filter(({ box }) => widthOf(box) > 14 * heightOf(box)).length > 0.7 * side.length;
  if (isProse(left) && isProse(right)) return false;
  const [few, many] = left.length < right.length ? [left, right] : [right, left];
  const isLevel = (a: PixelBox, b: PixelBox) =>
    Math.min(Math.abs(a[1] - b[1]), Math.abs(a[3] - b[3])) <= heightOf(a) / 12;
  const paired = few.filter((a) =>
    many.some((b) => isLevel(a.box, b.box) && distance(a.ground, b.ground) < 4),
  );
  return few.length < 3 || paired.length >= 0.3 * few.length;
}
