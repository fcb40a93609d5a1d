import { setImmediate } from "node:timers/promises";
import type { Scenario } from "../../../shared/evidence.ts";
import type { Stage } from "../../evidence/prompts/stages.ts";
import { decode } from "../../image/io/decode.ts";
import { grow, heightOf } from "../../image/pixels/box.ts";
import { distance, fromHex } from "../../image/pixels/color.ts";
import { palette, type Swatch } from "../../image/pixels/palette.ts";
import type { PixelBox, Raster } from "../../image/pixels/raster.ts";
import { textLines } from "../../image/pixels/text-lines.ts";
import type { Image } from "../../rounds/attachments.ts";
import { warningFor } from "../../rounds/warnings.ts";

/** Shared between the images of one call. `measure` gives the rest. */
const mostLines = 200;

/** What the model can only estimate: each image's colours and, to rebuild it, its lines of text. */
export async function measureImages(
  images: Image[],
  { stage, scenario }: { stage: Stage; scenario: Scenario },
  signal: AbortSignal,
) {
  const withText = stage === "reproduce" || scenario === "replicate";
  if (!withText && scenario !== "color") return { warnings: [] };
  const measured = [];
  try {
    for (const image of images) {
      await setImmediate(undefined, { signal });
      const raster = await decode(image, signal);
      const text = withText && measureText(raster, Math.ceil(mostLines / images.length));
      measured.push({ media_id: image.id, colors: palette(raster), ...text });
    }
  } catch (error) {
    return { measured, warnings: [warningFor(error, "Not every image was measured.")] };
  }
  return { measured, warnings: [] };
}

function measureText(raster: Raster, most: number) {
  const { lines, lineCount } = textLines(raster);
  const text_lines = lines
    .slice(0, most)
    .map(({ box }) => ({ box_px: box, height_px: heightOf(box), ...inkOf(raster, box) }));
  return { text_line_count: lineCount, text_lines };
}

/** The edges of glyphs are blends, so the ink is the colour that is furthest from the ground. */
function inkOf(raster: Raster, box: PixelBox): { color: string; background: string } {
  const background = palette(raster, { region: grow(box, heightOf(box) / 4) })[0]!.hex;
  const contrast = ({ hex }: Swatch) => distance(fromHex(hex), fromHex(background));
  const [ink] = palette(raster, { region: box }).sort((a, b) => contrast(b) - contrast(a));
  return { color: ink!.hex, background };
}
