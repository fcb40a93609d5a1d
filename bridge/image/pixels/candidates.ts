import { areaOf, contains, grow, heightOf, iou, widthOf } from "./box.ts";
import { findClusters, type Cluster } from "./clusters.ts";
import { findFrames, isFramed, type Frame } from "./frames.ts";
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
  const isNear = ({ box, ink = box }: Candidate) =>
    Math.max(iou(box, near), iou(ink, near)) >= leastOverlap;
  const frames = findFrames(raster, near)
    .map((frame): Candidate => ({ kind: "frame", box: frame.box, weight: frameWeight(frame) }))
    .filter((frame) => isNear(frame) && areaOf(frame.box) < raster.width * raster.height);
  const isNew = (box: PixelBox) =>
    !frames.some((frame) => frame.weight === 1 && iou(frame.box, box) > 0.85);

  // JPEG echoes grow with the contrast that causes them.
  const threshold = clamp(0.2 * spreadOf(raster, near), 6, 44);
  const marks = marksNear(raster, near, threshold);
  // A faint outline with large round corners has neither long straight edges nor strong ones.
  for (const faint of [8, 16].filter((step) => step < threshold && areaOf(near) < 250_000)) {
    for (const box of marksNear(raster, near, faint).whole) {
      const frame: Candidate = { kind: "frame", box, weight: frameWeight({ box }) };
      if (isNear(frame) && isNew(box) && isFramed(raster, box, 0.2)) frames.push(frame);
    }
  }

  const outlines = [
    ...frames.filter(({ weight }) => weight === 1).map(({ box }) => box),
    ...marks.whole.filter((box) => iou(box, near) >= leastOverlap),
  ];
  const drawn = findClusters([...marks.whole, ...marks.cut])
    .filter(({ box }) => iou(box, near) >= 0.25 && isNew(box))
    .filter(({ box }) => !marks.cut.some((cut) => contains(box, cut)))
    .map((cluster) => {
      // A box near both a button and its label most likely means the button.
      const enclosed = outlines.some((box) => contains(box, grow(cluster.box, 1)));
      return { box: cluster.box, weight: wholeness(cluster) * (enclosed ? 0.2 : 1) };
    })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 8)
    .map(({ box, weight }): Candidate => {
      const text = lineBox(raster, box);
      if (text) return { kind: "text", box: text, ink: box, weight };
      // Small marks close together are an icon. Large ones are more often several things.
      const isGroup = widthOf(box) > 80 && !marks.whole.some((mark) => iou(mark, box) > 0.8);
      return { kind: "shape", box, weight: isGroup ? weight / 10 : weight };
    });
  return [...frames, ...drawn.filter(isNear)];
}

function frameWeight({ box, open, divided, runsOn }: Partial<Frame> & { box: PixelBox }): number {
  // The strokes of icons and Chinese characters form many tiny rectangles.
  const tiny = widthOf(box) < 28 && heightOf(box) < 24;
  return (tiny ? 0.15 : 1) * (open ? 0.3 : 1) * (divided ? (runsOn ? 0.04 : 0.3) : 1);
}

/** The marks around `near`: those wholly seen, and small ones that the search window cuts. */
function marksNear(raster: Raster, near: PixelBox, threshold: number) {
  const room = Math.min(heightOf(near), 40) + 4;
  const reach = grow(near, 0.7 * widthOf(near) + room, 0.7 * heightOf(near) + room);
  const window = clampBox(raster, reach);
  const marks = findMarks(raster, { window, threshold, limit: 1500 });
  const [left, top, right, bottom] = window;
  const isCut = (box: PixelBox) =>
    (box[0] <= left + 1 && left > 0) ||
    (box[1] <= top + 1 && top > 0) ||
    (box[2] >= right - 1 && right < raster.width) ||
    (box[3] >= bottom - 1 && bottom < raster.height);
  return {
    whole: marks.filter((box) => !isCut(box)),
    // Rules and outlines that pass by are no part of the thing, however close they come.
    cut: marks.filter((box) => isCut(box) && Math.max(widthOf(box), heightOf(box)) <= room),
  };
}

/** A whole thing stands well clear of its neighbours, for its size and for its own gaps. */
function wholeness({ box, spacing, clearance }: Cluster): number {
  const size = Math.min(widthOf(box), heightOf(box));
  const apart = Math.min(1, clearance / Math.min(0.8 * size, 8 + 2 * spacing));
  const distinct = 1 - spacing / clearance;
  const compact = Math.min(1, Math.min(0.6 * size, 40) / spacing);
  return 0.6 * apart ** 3 * distinct * compact ** 2;
}
