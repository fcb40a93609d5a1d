import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ClaimStatus, ShownClaim } from "../../../shared/popup.ts";
import { useObjectUrl } from "../hooks.ts";
import { inkOf } from "./ink.ts";
import { placeLabels, type Rect } from "./labels.ts";

/** A claim or a change, in the pixels of one image. */
export interface Mark extends Pick<ShownClaim, "boxes" | "points"> {
  number: number;
  tone: ClaimStatus | "measured";
}

export interface Picture {
  image: File;
  name: string;
  marks: Mark[];
  /** As the engine read it, which is what the marks are measured in. */
  size?: { width: number; height: number };
}

/** Where the image lies in its frame, whose margins give the numbers more room. */
interface Layout {
  bounds: Rect;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** An image with its marks. `active` is the number being pointed at. */
export function Marked({ picture, active }: { picture: Picture; active?: number }) {
  const frame = useRef<HTMLDivElement>(null);
  const image = useRef<HTMLImageElement>(null);
  const [layout, setLayout] = useState<Layout>();
  const [ink, setInk] = useState<{ in: (part: Rect) => number }>();

  useLayoutEffect(() => {
    const [outer, inner] = [frame.current!, image.current!];
    const sizes = new ResizeObserver(() => {
      const around = outer.getBoundingClientRect();
      const { x, y, width, height } = inner.getBoundingClientRect();
      const bounds: Rect = [0, 0, around.width, around.height];
      setLayout({ bounds, left: x - around.x, top: y - around.y, width, height });
    });
    for (const one of [outer, inner]) sizes.observe(one);
    return () => sizes.disconnect();
  }, []);

  const drawn = useMemo(
    () => (layout?.width && ink ? draw(picture, layout, ink.in) : []),
    [picture, layout, ink],
  );

  return (
    <div class="marked" ref={frame}>
      <img
        ref={image}
        src={useObjectUrl(picture.image)}
        alt={picture.name}
        draggable={false}
        onLoad={({ currentTarget }) => setInk({ in: inkOf(currentTarget) })}
      />
      {drawn.map(({ number, tone, boxes, points, labels }) => {
        const state = active === undefined ? "" : active === number ? "active" : "faded";
        return (
          <div class={`marking ${tone} ${state}`} aria-hidden="true">
            {boxes.map((box) => (
              <div class="box" style={styleOf(box)} />
            ))}
            <svg>
              <polyline points={points.join(" ")} />
              {points.map(([x, y]) => (
                <circle cx={x} cy={y} r={4} />
              ))}
              {labels.map(({ line }) => (
                <polyline class="leader" points={line.join(" ")} />
              ))}
            </svg>
            {labels.map(({ rect }) => (
              <span class="number" style={styleOf(rect)}>
                {number}
              </span>
            ))}
          </div>
        );
      })}
    </div>
  );
}

const styleOf = ([left, top, right, bottom]: Rect) => ({
  left: `${left}px`,
  top: `${top}px`,
  width: `${right - left}px`,
  height: `${bottom - top}px`,
});

/** The marks in the frame's own pixels, each with its numbers. */
function draw({ marks, size }: Picture, layout: Layout, inkIn: (part: Rect) => number) {
  if (!size) return [];
  const { bounds, left, top, width, height } = layout;
  const across = (x: number) => left + (x * width) / size.width;
  const down = (y: number) => top + (y * height) / size.height;
  const scaled = marks.map((mark) => ({
    ...mark,
    boxes: mark.boxes.map((box): Rect => [
      across(box[0]),
      down(box[1]),
      across(box[2]),
      down(box[3]),
    ]),
    points: mark.points.map(([x, y]) => [across(x), down(y)] as const),
  }));
  const targets = scaled.flatMap((mark) => {
    const start = mark.points.slice(0, 1).map(([x, y]): Rect => [x - 4, y - 4, x + 4, y + 4]);
    const digits = String(mark.number).length;
    return [...mark.boxes, ...start].map((box) => ({ box, digits, mark }));
  });
  const labels = placeLabels(targets, {
    bounds,
    inkIn: ([x1, y1, x2, y2]) =>
      inkIn([(x1 - left) / width, (y1 - top) / height, (x2 - left) / width, (y2 - top) / height]),
  });
  return scaled.map((mark) => ({
    ...mark,
    labels: targets.flatMap((target, index) => (target.mark === mark && labels[index]) || []),
  }));
}
