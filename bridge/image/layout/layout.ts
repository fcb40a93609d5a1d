import { moveBox } from "../pixels/box.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import { cutOut } from "../pixels/text-lines.ts";
import { readText } from "../text/read.ts";
import { onThread } from "../text/threads.ts";
import type { LayoutElement } from "./element.ts";

interface LayoutOptions {
  /** Boxes are still those of the whole picture. */
  region?: PixelBox;
  /** False for a JPEG, whose flat fills are not quite flat. */
  isLossless?: boolean;
  signal?: AbortSignal;
}

/** The texts, boxes and pictures on a screen, each after the box that it lies in. */
export async function layoutOf(
  raster: Raster,
  options: LayoutOptions = {},
): Promise<LayoutElement[]> {
  const { region = wholeBox(raster), isLossless = true, signal } = options;
  const area = clampBox(raster, region);
  const picture = cutOut(raster, area);
  const { lines } = await readText(picture, { signal });
  const elements = await onThread("layOut", { picture, lines, isLossless }, signal);
  return elements.map((element) => ({ ...element, box: moveBox(element.box, area[0], area[1]) }));
}
