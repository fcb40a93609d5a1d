import type { Box, Point } from "../claim.ts";
import { takeCoordinates, withoutModelMarks } from "./coordinate-lists.ts";
import { takeMediaId } from "./fields.ts";

export type Primitive = { mediaId?: string } & (
  { kind: "box"; value: Box } | { kind: "point"; value: Point }
);

/** Every usable box and point of an answer, in marked lines and in prose. */
export function primitivesOf(
  text: string,
  yFirst = false,
): { boxes: Primitive[]; points: Primitive[] } {
  const lines = withoutModelMarks(text)
    .split(/\r\n?|\n/)
    .map((line) => {
      const { mediaId } = takeMediaId(line);
      return { ...takeCoordinates(line, { yFirst }), binding: mediaId ? { mediaId } : {} };
    });
  return {
    boxes: lines.flatMap(({ boxes, binding }) =>
      boxes.map((value) => ({ kind: "box" as const, value, ...binding })),
    ),
    points: lines.flatMap(({ points, binding }) =>
      points.map((value) => ({ kind: "point" as const, value, ...binding })),
    ),
  };
}
