import { areaOf, contains, grow, heightOf, overlapOf, widthOf } from "../pixels/box.ts";
import { distance } from "../pixels/color.ts";
import { clampBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import { groundOf } from "../pixels/samples.ts";
import type { ReadLine } from "../text/reading.ts";
import type { BoxElement, Radii } from "./element.ts";
import { findFaintBoxes } from "./faint.ts";
import { groupsOf } from "./groups.ts";
import { fitOf, radiiOf } from "./outline.ts";
import { borderOf, fillOf, hasShadow, isBlend, sidesOf, standsOut, thickest } from "./paint.ts";
import { findSurfaces, type Surface, type Surfaces } from "./surfaces.ts";

const shortSide = (box: PixelBox) => Math.min(widthOf(box), heightOf(box));
const longSide = (box: PixelBox) => Math.max(widthOf(box), heightOf(box));
export const isRule = (box: PixelBox) => shortSide(box) <= 4;

const square: Pick<BoxElement, "kind" | "radii" | "hasShadow"> = {
  kind: "box",
  radii: [0, 0, 0, 0],
  hasShadow: false,
};

/** The rectangles that are painted in a picture, rules included. The strokes in `lines` are none. */
export function findBoxes(raster: Raster, lines: ReadLine[], isLossless: boolean): BoxElement[] {
  const tolerance = isLossless ? 1 : 3;
  const surfaces = findSurfaces(raster, tolerance);
  const candidates = [...surfaces.all.values()].filter(
    ({ box }) =>
      (shortSide(box) >= 8 || longSide(box) >= 24) && !lines.some((line) => isStrokeOf(line, box)),
  );
  const fills = candidates.flatMap((surface) =>
    isRule(surface.box) ? [] : (boxOf(raster, surfaces, surface) ?? []),
  );
  if (isLossless)
    fills.push(
      ...findFaintBoxes(raster, surfaces).map((fill) => withBorder(raster, surfaces, fill)),
    );
  const groups = groupsOf(fills).map((group) => ({
    ...group,
    hasShadow: hasShadow(raster, group.box),
  }));
  const rules = candidates
    .filter(({ box, count }) => isRule(box) && count >= 0.8 * areaOf(box))
    .map((surface) => ({ ...square, box: surface.box, ...fillOf(raster, surfaces, surface) }))
    .filter(
      (rule) =>
        !rule.gradient &&
        standsOut(raster, rule, 3 * tolerance) &&
        !fills.some((fill) => isEdgeOf(fill, rule)),
    );
  return [...fills, ...groups, ...rules];
}

/** A row of small buttons can be read, doubtfully, as one line that is as high as they are. */
function isStrokeOf(line: ReadLine, box: PixelBox): boolean {
  const isButton =
    line.confidence < 0.75 && shortSide(box) >= Math.max(20, 0.8 * heightOf(line.box));
  return !isButton && contains(grow(line.box, 1, 3), box);
}

function isEdgeOf({ box, border, hasShadow }: BoxElement, rule: BoxElement): boolean {
  if (overlapOf(box, rule.box) === 0)
    return hasShadow && shortSide(rule.box) === 1 && overlapOf(grow(box, 4), rule.box) > 0;
  return (
    !!border &&
    distance(border.color, rule.background) <= 12 &&
    !contains(grow(box, -border.width), rule.box)
  );
}

function boxOf(raster: Raster, surfaces: Surfaces, surface: Surface): BoxElement | undefined {
  const { box, label, count, thickness } = surface;
  // A ring is some box's border. The fill of a small badge is as thin, around its letters.
  if (count < (thickness < 3 ? 0.35 : thickness < thickest ? 0.2 : 0) * areaOf(box))
    return undefined;
  const holds = (x: number, y: number) => surfaces.labelAt(x, y) === label;
  const radii = radiiOf(box, holds);
  const fit = fitOf(box, radii, holds);
  // The ground of a page is mostly covered by what lies on it.
  if (areaOf(box) > 0.4 * raster.width * raster.height && fit < 0.8)
    return { ...square, box, ...fillOf(raster, surfaces, surface) };
  if (fit < (thickness > 20 ? 0.6 : 0.8)) return undefined;
  const element = withBorder(raster, surfaces, {
    ...square,
    box,
    radii,
    ...fillOf(raster, surfaces, surface),
  });
  if (longSide(box) >= 36) return element;

  // Many icons, and the blocks of a JPEG, are nearly a small box.
  const isEven =
    Math.max(...radii) - Math.min(...radii) <= 2 ||
    radii.filter((radius) => radius === 0).length === 2;
  const contrast = distance(
    element.border?.color ?? element.background,
    groundOf(raster, grow(element.box, -1)),
  );
  return fit >= 0.95 && isEven && !element.gradient && contrast >= 12 ? element : undefined;
}

/** Grows a fill by the line around it. */
function withBorder(raster: Raster, surfaces: Surfaces, fill: BoxElement): BoxElement {
  const { box, background } = fill;
  const isPill = Math.min(...fill.radii) >= 0.39 * shortSide(box) - 0.5;
  const sides = sidesOf(raster, surfaces, box);
  const isCut = [box[1] === 0, box[2] === raster.width, box[3] === raster.height, box[0] === 0];
  const line = borderOf(sides, isPill || isCut.filter(Boolean).length === 1 ? 2 : 3);
  // At the tip of a round end, and all round in a scaled picture, the edge is a blend and no border.
  const border =
    line?.width === 1 && isBlend(line.color, background, groundOf(raster, box)) ? undefined : line;
  const [top = 0, right = 0, bottom = 0, left = 0] = sides.map((side, at) => {
    const isRound = isPill && (at % 2 ? heightOf(box) : widthOf(box)) <= shortSide(box) + 2;
    if (isRound) return Math.max(side ? 1 : 0, border?.width ?? 0);
    return line && side ? (distance(side.color, line.color) > 10 ? side : line).width : 0;
  });
  const outer = clampBox(raster, [box[0] - left, box[1] - top, box[2] + right, box[3] + bottom]);
  const radii = fill.radii.map((radius) =>
    isPill ? shortSide(outer) >> 1 : radius > 1 ? radius + (border?.width ?? 0) : 0,
  ) as Radii;
  return { ...fill, box: outer, border, radii, hasShadow: hasShadow(raster, outer) };
}
