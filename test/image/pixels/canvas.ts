import fc from "fast-check";
import { channelsOf, fromHex } from "../../../bridge/image/pixels/color.ts";
import type { PixelBox, Raster } from "../../../bridge/image/pixels/raster.ts";
import { seeded } from "../../pages/random.ts";

/** A picture of `ground` with each box filled in turn. */
export function canvas(
  width: number,
  height: number,
  ground: string,
  ...fills: [PixelBox, string][]
): Raster {
  const data = new Uint8Array(width * height * 3);
  for (const [[left, top, right, bottom], hex] of [
    [[0, 0, width, height], ground] as const,
    ...fills,
  ]) {
    const color = channelsOf(fromHex(hex));
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) data.set(color, (y * width + x) * 3);
    }
  }
  return { data, width, height };
}

export function noise(width: number, height: number): Raster {
  const random = seeded(1);
  return { data: new Uint8Array(width * height * 3).map(() => random.int(0, 255)), width, height };
}

/** Black and white pictures, some wider than one span of native comparison. */
export const speckled = fc
  .tuple(
    fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 120, max: 300 })),
    fc.integer({ min: 1, max: 24 }),
    fc.constantFrom(0.002, 0.03, 0.4, 0.99),
    fc.nat(),
  )
  .map(([width, height, density, seed]): Raster => {
    const random = seeded(seed);
    const data = new Uint8Array(width * height * 3);
    for (let at = 0; at < data.length; at += 3)
      if (random.chance(density)) data.fill(255, at, at + 3);
    return { data, width, height };
  });
