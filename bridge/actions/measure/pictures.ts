import { toleranceFor } from "../../image/diff/changes.ts";
import { withBoxes } from "../../image/io/draw.ts";
import { encodePng } from "../../image/io/encode.ts";
import { mostMegapixels } from "../../image/io/header.ts";
import { resample, sizeOf } from "../../image/io/resample.ts";
import { scaled, type Size } from "../../image/io/sight.ts";
import type { FlatRaster } from "../../image/io/transparency.ts";
import { areaOf } from "../../image/pixels/box.ts";
import { distance, fromHex, toHex } from "../../image/pixels/color.ts";
import { cutOut, flatGround } from "../../image/pixels/cut-out.ts";
import { palette } from "../../image/pixels/palette.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { openCutOut, traceSvg } from "../../image/trace.ts";
import type { Measurement } from "./measurement.ts";
import {
  boxInPixels,
  describeBox,
  invalidOption,
  regionOf,
  required,
  round,
  type DescribedBox,
} from "./units.ts";

/** For an icon or a logo. More would hold up the server, and trace to megabytes. */
const mostCutOutMegapixels = 4;

export interface CropOutput extends DescribedBox {
  path: string;
  /** The colour that was made clear. */
  ground?: string;
  source_image: Size;
  coordinate_image: Size & { crop_from_source: Size & { x: number; y: number } };
}

export const crop: Measurement<CropOutput> = {
  images: 1,
  takes: ["region", "scale", "transparent", "tol", "out"],
  async run(options, { sources, write }, image) {
    const { scale, transparent, tol = toleranceFor(sources) } = options;
    if (scale === undefined && !transparent) required(options, "region");
    if (options.tol !== undefined && !transparent) throw invalidOption("tol", "needs transparent");
    const box = regionOf(options, image);
    const size = scaled(sizeOf(box), scale ?? 1);
    if (size.width * size.height > mostMegapixels * 1e6) {
      const problem = `the crop would be ${size.width}×${size.height}, past ${mostMegapixels} megapixels`;
      throw invalidOption("scale", problem);
    }
    const place = {
      ...describeBox(box, image),
      source_image: { width: image.width, height: image.height },
      coordinate_image: { ...size, crop_from_source: { x: box[0], y: box[1], ...sizeOf(box) } },
    };
    if (!transparent) {
      return { path: await write(await encodePng(await resample(image, box, size))), ...place };
    }
    const { picture, ground } = offItsGround(image, box, tol);
    if (!ground) {
      const problem =
        "the region's edge is not one colour. Leave a margin around the icon, or raise tol.";
      throw invalidOption("transparent", problem);
    }
    const png = (await openCutOut(picture)).resize({ ...size, fit: "fill" }).png();
    return { path: await write(await png.toBuffer()), ground, ...place };
  },
};

export interface TraceOutput extends DescribedBox {
  path: string;
  ground?: string;
  paths: number;
  bytes: number;
  /** The share of painted pixels that the SVG, drawn again, gets about right. */
  match: number;
}

export const trace: Measurement<TraceOutput> = {
  images: 1,
  takes: ["region", "tol", "out"],
  slow: true,
  async run(options, { sources, signal, write }, image) {
    const { tol = toleranceFor(sources) } = options;
    const box = regionOf(options, image);
    const { picture, ground } = offItsGround(image, box, tol);
    const colors = palette(image, { region: box, count: 12 });
    const isFlat = colors.reduce((sum, { share }) => sum + share, 0) >= 0.98;
    const inks = colors.filter(
      ({ hex, share }) =>
        share >= 0.004 && (!ground || distance(fromHex(hex), fromHex(ground)) > tol),
    );
    const { svg, paths, match } = await traceSvg(picture, isFlat ? inks : undefined, signal);
    const path = await write(Buffer.from(svg), "svg");
    const described = describeBox(box, image);
    return { path, ground, paths, bytes: svg.length, match: round(match, 2), ...described };
  },
};

/** Where there is no flat ground, the picture stays whole. */
function offItsGround(image: FlatRaster, box: PixelBox, tolerance: number) {
  if (areaOf(box) > mostCutOutMegapixels * 1e6) {
    throw invalidOption("region", `choose one of at most ${mostCutOutMegapixels} megapixels`);
  }
  const isClear = image.alpha?.[box[1] * image.width + box[0]] === 0;
  const ground = isClear ? image.ground! * 0x010101 : flatGround(image, box, tolerance);
  const from = isClear ? image : { ...image, alpha: undefined };
  // No pixel is within a tolerance of -1.
  const picture = cutOut(from, box, ground ?? 0, ground === undefined ? -1 : tolerance);
  return { picture, ground: ground === undefined ? undefined : toHex(ground) };
}

export interface AnnotateOutput {
  path: string;
  regions: (DescribedBox & { number: number })[];
}

export const annotate: Measurement<AnnotateOutput> = {
  images: 1,
  takes: ["regions", "out"],
  async run(options, { write }, image) {
    const boxes = required(options, "regions").map((box) =>
      boxInPixels("regions", box, options, image),
    );
    return {
      path: await write(await encodePng(withBoxes(image, boxes))),
      regions: boxes.map((box, index) => ({ number: index + 1, ...describeBox(box, image) })),
    };
  },
};
