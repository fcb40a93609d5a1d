import { decode } from "../../image/io/decode.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { readText } from "../../image/text/read.ts";
import type { Measurement } from "./measurement.ts";
import { regionOf, round } from "./units.ts";

export interface TextOutput {
  /** In reading order. `page` is given for a PDF, and boxes are then those of that page. */
  lines: { page?: number; text: string; box_px: PixelBox; confidence: number }[];
  /** What looks like a line of text and could not be read. */
  unread?: { page?: number; box_px: PixelBox }[];
}

export const text: Measurement<TextOutput> = {
  images: 1,
  everyPage: true,
  takes: ["region"],
  slow: true,
  async run(options, { sources, signal }) {
    const output: Required<TextOutput> = { lines: [], unread: [] };
    for (const source of sources) {
      const image = await decode(source, signal);
      const { lines, unread } = await readText(image, { region: regionOf(options, image), signal });
      const page = source.page === undefined ? {} : { page: source.page };
      for (const { text, box, confidence } of lines) {
        output.lines.push({ ...page, text, box_px: box, confidence: round(confidence, 2) });
      }
      for (const box of unread) output.unread.push({ ...page, box_px: box });
    }
    return output.unread.length > 0 ? output : { lines: output.lines };
  },
};
