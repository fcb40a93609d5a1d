import { contains, grow, heightOf, iou, widthOf } from "./box.ts";
import { findClusters, type Cluster } from "./clusters.ts";
import { findFrames } from "./frames.ts";
import { lineBox } from "./line-box.ts";
import { findMarks } from "./marks.ts";
import { clamp, clampBox, type PixelBox, type Raster } from "./raster.ts";
import { spreadOf } from "./samples.ts";

/** Something in the picture that a rough box may mean. */
export interface Candidate {
  kind: "frame" | "shape" | "text";
  box: PixelBox;
  /** For text, the tighter box around its ink. */
  ink?: PixelBox;
  /** How much it looks like one whole thing, 0-1. */
  weight: number;
}

/** Below this overlap with the rough box, a thing is not what the box meant. */
const leastOverlap = 0.42;

export function findCandidates(raster: Raster, near: PixelBox): Candidate[] {
  const frames = findFrames(raster, near).map(({ box, open, divided }): Candidate => ({
    kind: "frame",
    box,
    weight: (open ? 0.3 : 1) * (divided ? 0.15 : 1),
  }));
  const closed = frames.filter(({ weight }) => weight === 1);
  const drawn = clustersNear(raster, near)
    .filter(({ box }) => iou(box, near) >= 0.25)
    .filter(({ box }) => !closed.some((frame) => iou(frame.box, box) > 0.85))
    .map((cluster): Candidate => {
      const text = lineBox(raster, cluster.box);
      const enclosed = closed.some(
        ({ box }) => contains(box, cluster.box) && iou(box, near) >= leastOverlap,
      );
      const weight = wholeness(cluster) * (enclosed ? 0.2 : 1);
      if (text) return { kind: "text", box: text, ink: cluster.box, weight };
      return { kind: "shape", box: cluster.box, weight };
    });
  return [...frames, ...drawn].filter(
    ({ box, ink = box }) => Math.max(iou(box, near), iou(ink, near)) >= leastOverlap,
  );
}

function clustersNear(raster: Raster, near: PixelBox): Cluster[] {
  const room = Math.min(heightOf(near), 40) + 4;
  const window = clampBox(
    raster,
    grow(near, 0.7 * widthOf(near) + room, 0.7 * heightOf(near) + room),
  );
  // JPEG echoes grow with the contrast that causes them.
  const threshold = clamp(0.2 * spreadOf(raster, near), 6, 44);
  const marks = findMarks(raster, { window, threshold, limit: 1500 });
  const [left, top, right, bottom] = window;
  const isCut = (box: PixelBox) =>
    (box[0] <= left + 1 && left > 0) ||
    (box[1] <= top + 1 && top > 0) ||
    (box[2] >= right - 1 && right < raster.width) ||
    (box[3] >= bottom - 1 && bottom < raster.height);
  // Rules and outlines that pass by are no part of the thing, however close they come.
  const passes = (box: PixelBox) => isCut(box) && Math.max(widthOf(box), heightOf(box)) > room;
  return findClusters(marks.filter((box) => !passes(box))).filter(({ box }) => !isCut(box));
}

/** A whole thing stands well clear of its neighbours, for its size and for its own gaps. */
function wholeness({ box, spacing, clearance }: Cluster): number {
  const size = Math.min(widthOf(box), heightOf(box));
  const apart = Math.min(1, clearance / Math.min(0.8 * size, 8 + 2 * spacing));
  const distinct = 1 - spacing / clearance;
  const compact = Math.min(1, (0.6 * size) / spacing);
  return 0.6 * apart ** 3 * distinct * compact ** 2;
}
