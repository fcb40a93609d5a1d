import { withBoxes } from "../../image/io/draw.ts";
import { mostMegapixels } from "../../image/io/header.ts";
import { resample, sizeOf } from "../../image/io/resample.ts";
import { scaled } from "../../image/io/sight.ts";
import type { Measurement } from "./measurement.ts";
import { boxInPixels, describeBox, invalidOption, regionOf, required } from "./units.ts";

export const crop: Measurement = {
  images: 1,
  takes: ["region", "scale", "out"],
  async run(options, { write }, image) {
    if (options.scale === undefined) required(options, "region");
    const box = regionOf(options, image);
    const size = scaled(sizeOf(box), options.scale ?? 1);
    if (size.width * size.height > mostMegapixels * 1e6) {
      const problem = `the crop would be ${size.width}×${size.height}, past ${mostMegapixels} megapixels`;
      throw invalidOption("scale", problem);
    }
    return {
      path: await write(await resample(image, box, size)),
      ...describeBox(box, image),
      source_image: { width: image.width, height: image.height },
      coordinate_image: { ...size, crop_from_source: { x: box[0], y: box[1], ...sizeOf(box) } },
    };
  },
};

export const annotate: Measurement = {
  images: 1,
  takes: ["regions", "out"],
  async run(options, { write }, image) {
    const boxes = required(options, "regions").map((box) =>
      boxInPixels("regions", box, options, image),
    );
    return {
      path: await write(withBoxes(image, boxes)),
      regions: boxes.map((box, index) => ({ number: index + 1, ...describeBox(box, image) })),
    };
  },
};
