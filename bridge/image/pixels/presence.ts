import { toneFrom, toneOf, type ColorRange, type Tone } from "./color-names.ts";
import { rgbAt, type Rgb } from "./color.ts";
import type { PixelBox, Raster } from "./raster.ts";
import { eachSample, medianColor, rimOf } from "./samples.ts";

/** This many samples are more than a trace, however large the box. */
const enough = 12;

/**
 * Whether more than a trace of `box` could be called by one of `ranges`. It errs toward yes, since
 * a no contradicts a claim. `thin` says that the colour may be that of text or a border.
 */
export function mayShow(
  raster: Raster,
  box: PixelBox,
  ranges: ColorRange[],
  thin: boolean,
): boolean {
  const tones = new Map<Rgb, Tone>();
  const tone = (color: Rgb) => tones.get(color) ?? tones.set(color, toneOf(color)).get(color)!;
  const ground = tone(medianColor(rimOf(raster, box)));
  function matches(color: Rgb, around: Rgb): boolean {
    const [own, blurred] = [tone(color), tone(around)];
    // Subpixel text has orange and blue fringes, which cancel across neighbouring pixels.
    const readings = blurred.chroma < 0.016 ? [blurred] : [blurred, own];
    if (thin) readings.push(...[2, 4].map((times) => unblended(readings.at(-1)!, ground, times)));
    return ranges.some((range) =>
      range.neutral
        ? range.couldBe(thin ? { ...own, chroma: own.chroma - ground.chroma } : own)
        : readings.some((reading) => range.couldBe(reading)),
    );
  }

  let [matching, total] = [0, 0];
  let last = { color: -1, around: -1, fits: false };
  eachSample(box, (x, y) => {
    total++;
    if (matching > enough) return;
    const color = rgbAt(raster, x, y);
    const around = acrossNeighbours(raster, x, y);
    if (color !== last.color || around !== last.around)
      last = { color, around, fits: matches(color, around) };
    if (last.fits) matching++;
  });
  return matching > Math.min(total / 200, enough);
}

function acrossNeighbours({ data, width }: Raster, x: number, y: number): Rgb {
  const from = Math.max(0, x - 2);
  const to = Math.min(width, x + 3);
  let color = 0;
  for (let channel = 0; channel < 3; channel++) {
    let sum = 0;
    for (let at = from; at < to; at++) sum += data[(y * width + at) * 3 + channel]!;
    color = (color << 8) | Math.round(sum / (to - from));
  }
  return color;
}

/** Anti-aliasing and JPEG pull a thin stroke's hue toward a coloured ground's. This pulls it back. */
function unblended(tone: Tone, ground: Tone, times: number): Tone {
  if (ground.chroma < 0.02) return tone;
  const [a, b] = [Math.cos, Math.sin].map((project) => {
    const along = ({ chroma, hue }: Tone) => chroma * project((hue * Math.PI) / 180);
    return along(ground) + times * (along(tone) - along(ground));
  });
  return toneFrom(tone.lightness, a!, b!);
}
