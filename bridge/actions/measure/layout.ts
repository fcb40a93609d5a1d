import { VisionError } from "../../../shared/errors.ts";
import type { BoxElement, LayoutElement } from "../../image/layout/element.ts";
import { layoutOf } from "../../image/layout/layout.ts";
import { areaOf } from "../../image/pixels/box.ts";
import { toHex } from "../../image/pixels/color.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Measurement } from "./measurement.ts";
import { regionOf } from "./units.ts";

/** Styles are written as CSS takes them, and left out where there is none. */
export interface DescribedElement {
  /** Only a box with something in it has one. */
  id?: number;
  kind: LayoutElement["kind"];
  box_px: PixelBox;
  text?: string;
  font_px?: number;
  bold?: true;
  uncertain?: true;
  color?: string;
  background?: string;
  border?: string;
  /** Four, clockwise from the top left, where the corners differ. */
  radius_px?: number | number[];
  shadow?: true;
  parent?: number;
}

export interface LayoutOutput {
  elements: DescribedElement[];
}

/** Five 4K screens. Each pixel takes about 15 bytes while it is laid out. */
const mostPixels = 42e6;

export const layout: Measurement<LayoutOutput> = {
  images: 1,
  takes: ["region"],
  slow: true,
  async run(options, { sources, signal }, image) {
    const region = regionOf(options, image);
    if (areaOf(region) > mostPixels) {
      const message = `options.region: layout takes ${mostPixels / 1e6} million pixels at a time. Give a part of the image.`;
      throw new VisionError("INVALID_REQUEST", message);
    }
    const elements = await layoutOf(image, { region, isLossless: sources[0]!.lossless, signal });
    return { elements: describeLayout(elements) };
  },
};

export function describeLayout(elements: LayoutElement[]): DescribedElement[] {
  const parents = [...new Set(elements.flatMap(({ parent }) => parent ?? []))].sort(
    (a, b) => a - b,
  );
  const ids = new Map<number | undefined, number>(parents.map((place, at) => [place, at + 1]));
  return elements.map((element, place) => ({
    id: ids.get(place),
    kind: element.kind,
    box_px: element.box,
    ...(element.kind === "text" && {
      text: element.text,
      font_px: element.fontPx,
      bold: element.isBold || undefined,
      uncertain: element.isUncertain || undefined,
    }),
    ...(element.kind === "box" ? styleOf(element) : { color: toHex(element.color) }),
    parent: ids.get(element.parent),
  }));
}

function styleOf({ background, gradient, border, radii, hasShadow }: BoxElement) {
  const sorted = radii.toSorted((a, b) => a - b);
  const isEven = sorted[3]! - sorted[0]! <= Math.max(2, 0.15 * sorted[3]!);
  const direction = gradient?.isSideways ? "90deg," : "";
  return {
    background: gradient
      ? `linear-gradient(${direction}${toHex(gradient.from)},${toHex(gradient.to)})`
      : toHex(background),
    border: border && `${border.width}px solid ${toHex(border.color)}`,
    radius_px: isEven ? sorted[2] || undefined : radii,
    shadow: hasShadow || undefined,
  };
}
