// AVIF, HEIC and PNG can name their colour space by the numbers of ITU-T H.273, with no profile.
// sharp ignores those.

export interface ColorTag {
  primaries: number;
  transfer: number;
}

/** From linear light in these primaries to linear sRGB. */
const matrices: Record<number, number[]> = {
  // BT.2020
  9: [1.660491, -0.587641, -0.07285, -0.12455, 1.1329, -0.008349, -0.018151, -0.100579, 1.11873],
  // Display P3
  12: [1.22494, -0.22494, 0, -0.042057, 1.042057, 0, -0.019638, -0.078636, 1.098274],
};
/** BT.709, and "unspecified". */
const srgbPrimaries = [1, 2];
/** sRGB's curve, and the video curves that browsers show in the same way. */
const srgbTransfers = [1, 2, 6, 13, 14, 15];

/** False for HDR and for rare spaces, whose colours are then read as they are stored. */
export function isConvertible({ primaries, transfer }: ColorTag): boolean {
  return (
    srgbTransfers.includes(transfer) && (srgbPrimaries.includes(primaries) || primaries in matrices)
  );
}

/** In place. Colours that sRGB lacks are clipped, as a browser clips them. */
export function convertToSrgb(data: Uint8Array, channels: number, tag: ColorTag): void {
  const matrix = matrices[tag.primaries];
  if (!matrix || !isConvertible(tag)) return;
  const steps = 16_383;
  const linear = Float32Array.from({ length: 256 }, (_, level) => {
    const value = level / 255;
    return steps * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  });
  const levels = Uint8ClampedArray.from({ length: steps + 1 }, (_, step) => {
    const light = step / steps;
    return 255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);
  });
  for (let at = 0; at < data.length; at += channels) {
    const red = linear[data[at]!]!;
    const green = linear[data[at + 1]!]!;
    const blue = linear[data[at + 2]!]!;
    for (let row = 0; row < 3; row++) {
      const light =
        matrix[3 * row]! * red + matrix[3 * row + 1]! * green + matrix[3 * row + 2]! * blue;
      data[at + row] = levels[Math.max(0, Math.min(steps, (light + 0.5) | 0))]!;
    }
  }
}
