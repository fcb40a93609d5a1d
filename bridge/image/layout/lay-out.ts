import { areaOf, contains, gapOf, grow, heightOf } from "../pixels/box.ts";
import { distance } from "../pixels/color.ts";
import type { Raster } from "../pixels/raster.ts";
import type { ReadLine } from "../text/reading.ts";
import { findBoxes, isRule } from "./boxes.ts";
import type { BoxElement, Element, LayoutElement } from "./element.ts";
import { describeTexts } from "./fonts.ts";
import { findPictures } from "./pictures.ts";

export interface Scene {
  picture: Raster;
  lines: ReadLine[];
  isLossless: boolean;
}

export function layOut({ picture, lines, isLossless }: Scene): LayoutElement[] {
  const boxes = findBoxes(picture, lines, isLossless);
  const texts = describeTexts(
    picture,
    lines.filter(({ text, confidence }) => text.length > 3 || confidence >= 0.75),
  );
  const written = texts.map(({ box }) => box);
  const rough = findPictures(picture, written, boxes);
  // The flat patches of an icon or a photograph are not boxes of the page.
  const isPatch = ({ box, background }: BoxElement) =>
    !written.some((text) => contains(box, text)) &&
    rough.some(
      (other) =>
        (contains(grow(other.box, 4), box) && areaOf(other.box) > areaOf(box)) ||
        (areaOf(box) < 36 ** 2 && other.color === background && gapOf(other.box, box) <= 4),
    );
  const kept = boxes.filter((box) => !isPatch(box));
  const pictures = kept.length < boxes.length ? findPictures(picture, written, kept) : rough;
  return nest([...kept, ...pictures, ...texts]);
}

/** Each box is followed by what lies in it, in rows. */
function nest(elements: Element[]): LayoutElement[] {
  const bySize = elements.toSorted((a, b) => areaOf(a.box) - areaOf(b.box));
  const children = new Map<Element | undefined, Element[]>();
  for (const [at, element] of bySize.entries()) {
    const parent = bySize.find(
      (other, place) =>
        place > at &&
        other.kind === "box" &&
        !isRule(other.box) &&
        contains(grow(other.box, 1), element.box),
    );
    children.set(parent, [...(children.get(parent) ?? []), element]);
  }
  const list: LayoutElement[] = [];
  function add(owner: Element | undefined, parent: number | undefined): void {
    for (const element of inRows(children.get(owner) ?? [])) {
      const isUnseen =
        element.kind === "box" &&
        owner?.kind === "box" &&
        isBody(element, owner, children.get(owner)!);
      add(element, isUnseen ? parent : list.push({ ...element, parent }) - 1);
    }
  }
  add(undefined, undefined);
  return list;
}

/** The one part of a card or a bar that shows only the fill of the whole. */
function isBody(part: BoxElement, whole: BoxElement, siblings: Element[]): boolean {
  const isPlain = (other: Element) =>
    other.kind === "box" && !other.gradient && distance(other.background, whole.background) <= 1;
  const flush = part.box.filter((edge, side) => Math.abs(edge - whole.box[side]!) <= 2).length;
  // With no frame around both, a body under a header is painted in its own right.
  const isBare = !whole.border && !whole.hasShadow && heightOf(part.box) < heightOf(whole.box) - 4;
  return flush >= 2 && !isBare && isPlain(part) && siblings.filter(isPlain).length === 1;
}

function inRows(elements: Element[]): Element[] {
  const rows: Element[][] = [];
  for (const element of elements.toSorted((a, b) => a.box[1] - b.box[1])) {
    const lead = rows.at(-1)?.[0]!.box;
    if (lead && element.box[1] < lead[1] + Math.min(heightOf(lead), heightOf(element.box)) / 2)
      rows.at(-1)!.push(element);
    else rows.push([element]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box[0] - b.box[0]));
}
