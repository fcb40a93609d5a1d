import type { Box, Point } from "./claim.ts";

export type Primitive = { mediaId?: string } & (
  { kind: "box"; value: Box } | { kind: "point"; value: Point }
);

export function takeCoordinates(text: string) {
  const boxes: Box[] = [];
  const points: Point[] = [];
  const rest = text.replace(/\[\[[\d\s,[\]]+\]\]/g, (list) => {
    for (const [tuple] of list.matchAll(/\d[\d\s,]*/g)) {
      const [a, b, c, d] = tuple.split(",").map(Number);
      if (a === undefined || b === undefined) continue;
      if (c === undefined || d === undefined) points.push([a, b]);
      else boxes.push([a, b, c, d]);
    }
    return "";
  });
  return { rest, boxes, points };
}

/** Every usable box and point of an answer, in marked lines and in prose. */
export function primitivesOf(text: string): { boxes: Primitive[]; points: Primitive[] } {
  const { boxes, points } = takeCoordinates(text);
  return {
    boxes: boxes.map((value) => ({ kind: "box", value })),
    points: points.map((value) => ({ kind: "point", value })),
  };
}
