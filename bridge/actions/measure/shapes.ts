import { fitBox } from "../../image/pixels/fit-box.ts";
import { textLines, type TextLine } from "../../image/pixels/text-lines.ts";
import { trapezoid as findTrapezoid } from "../../image/pixels/trapezoid.ts";
import type { Measurement } from "./measurement.ts";
import {
  boxInPixels,
  describeBox,
  fraction,
  regionOf,
  required,
  round,
  type DescribedBox,
} from "./units.ts";

export const size: Measurement<{ aspect: number }> = {
  // The header would do, but a truncated file should not pass for a whole one.
  images: 1,
  takes: [],
  run: (_options, _tools, { width, height }) => ({ aspect: round(width / height, 4) }),
};

export interface TextLinesOutput {
  line_count: number;
  lines: (DescribedBox & Pick<TextLine, "peakY" | "polarity">)[];
}

export const textlines: Measurement<TextLinesOutput> = {
  images: 1,
  takes: ["region", "dark"],
  run(options, _, image) {
    const region = regionOf(options, image);
    const { lines, lineCount } = textLines(image, { region, dark: options.dark });
    return {
      line_count: lineCount,
      lines: lines.map(({ box, peakY, polarity }) => ({
        ...describeBox(box, image),
        peakY: fraction(peakY, image.height),
        polarity,
      })),
    };
  },
};

/** The measures are null when no shape was found. */
export interface TrapezoidOutput extends Partial<DescribedBox> {
  found: boolean;
  topSlope: number | null;
  botSlope: number | null;
  ratioLeftOverRight: number | null;
  leftEdgeH?: number;
  rightEdgeH?: number;
  corners: Record<string, number[]> | null;
  corners_px?: Record<string, number[]>;
}

export const trapezoid: Measurement<TrapezoidOutput> = {
  images: 1,
  takes: ["hex", "tol"],
  run({ hex, tol }, _, image) {
    const shape = findTrapezoid(image, { hex, tolerance: tol });
    if (!shape) {
      return {
        found: false,
        topSlope: null,
        botSlope: null,
        ratioLeftOverRight: null,
        corners: null,
      };
    }
    const corners = (convert: (pixels: number, length: number) => number) =>
      Object.fromEntries(
        Object.entries(shape.corners).map(([name, [x, y]]) => [
          name,
          [convert(x, image.width), convert(y, image.height)],
        ]),
      );
    return {
      found: true,
      topSlope: round(shape.topSlope, 4),
      botSlope: round(shape.botSlope, 4),
      ratioLeftOverRight: round(shape.ratioLeftOverRight, 4),
      leftEdgeH: round(shape.leftEdgeH, 1),
      rightEdgeH: round(shape.rightEdgeH, 1),
      corners: corners(fraction),
      corners_px: corners((pixels) => round(pixels, 1)),
      ...describeBox(shape.box, image),
    };
  },
};

export type SnapOutput = DescribedBox &
  Pick<ReturnType<typeof fitBox>, "color" | "fitted" | "reason">;

export const snap: Measurement<SnapOutput> = {
  images: 1,
  takes: ["region"],
  run(options, _, image) {
    const rough = boxInPixels("region", required(options, "region"), options, image);
    const { box, color, fitted, reason } = fitBox(image, rough);
    return { ...describeBox(box, image), color, fitted, reason };
  },
};
