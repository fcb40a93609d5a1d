import type { Measurement } from "./measurement.ts";
import { regionOf, round } from "./units.ts";

export const text: Measurement = {
  images: 1,
  takes: ["region"],
  async run(options, _, image) {
    const { readText } = await import("../../image/text/read.ts");
    const { lines, unread } = await readText(image, { region: regionOf(options, image) });
    return {
      lines: lines.map(({ text, box, confidence }) => ({
        text,
        box_px: box,
        confidence: round(confidence, 2),
      })),
      unread_px: unread,
    };
  },
};
