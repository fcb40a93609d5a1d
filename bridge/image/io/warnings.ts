import type { Warning } from "../../../shared/warning.ts";
import { colorAt, toHex } from "../pixels/color.ts";
import type { Raster } from "../pixels/raster.ts";
import { isConvertible } from "./color-tags.ts";
import type { Source } from "./source.ts";
import type { FlatRaster } from "./transparency.ts";

/** Claude Code and OpenCode scale a larger pasted image down to this, and keep only that copy. */
const longestPastedSide = 2000;
const smallestUsefulSide = 16;
const smallestUsefulArea = 64 * 64;

/** How the pixels differ from the file: what any reader of them should know. */
export function readingWarnings(source: Source, picture: FlatRaster): Warning[] {
  const { name, format, hasMoreFrames, colorTag } = source;
  const { ground } = picture;
  const warnings = [];
  if (hasMoreFrames) {
    const message = `${name} has several frames or pages, and only the first was read. For an animation, use action "video".`;
    warnings.push({ code: "IMAGE_FIRST_FRAME_ONLY", message });
  }
  const undrawn = [...(source.undrawn ?? []), ...(picture.undrawn ?? [])];
  if (undrawn.length > 0) {
    const message = `${name} was drawn without its ${undrawn.join(" and ")}, so text or pictures may be missing or look different. Pass a screenshot of it instead.`;
    warnings.push({ code: format === "svg" ? "SVG_PARTLY_DRAWN" : "IMAGE_PARTLY_DRAWN", message });
  }
  if (colorTag && !isConvertible(colorTag)) {
    const message = `${name} is HDR or in a rare colour space, and was read as if it were sRGB, so its colours are off. For colours, pass an sRGB export.`;
    warnings.push({ code: "IMAGE_COLORS_UNCONVERTED", message });
  }
  const isPasted = !source.path && name.startsWith("pasted");
  if (isPasted && Math.max(source.width, source.height) === longestPastedSide) {
    const message = `${name} was probably scaled down by the agent, to ${source.width}×${source.height}. Sizes and places are this copy's; for the original's, pass its file.`;
    warnings.push({ code: "IMAGE_SCALED_WHEN_PASTED", message });
  }
  if (ground !== undefined) {
    const message = `${name} has transparent parts. They were read as ${toHex(ground * 0x010101)}, a ground that is not in the file.`;
    warnings.push({ code: "IMAGE_TRANSPARENT", message });
  }
  return warnings;
}

/** Signs of a failed capture, on which a send would be wasted. */
export function captureWarnings(
  { name, format, width, height }: Source,
  raster: Raster,
): Warning[] {
  const warnings = [];
  if (isBlank(raster)) {
    const message = `${name} is blank: all of it is ${colorAt(raster, 0, 0)}. If it is a screenshot, capture it again once the page has drawn.`;
    warnings.push({ code: "IMAGE_BLANK", message });
  }
  const isTiny =
    Math.min(width, height) < smallestUsefulSide || width * height < smallestUsefulArea;
  if (isTiny && format !== "svg" && format !== "ico") {
    const message = `${name} is only ${width}×${height} pixels. If it is a screenshot, capture a larger area.`;
    warnings.push({ code: "IMAGE_TINY", message });
  }
  return warnings;
}

/** Every pixel counts: one small line of text on an empty page is often the very thing to read. */
function isBlank({ data }: Raster): boolean {
  const noise = 3;
  const [red, green, blue] = [data[0]!, data[1]!, data[2]!];
  for (let at = 0; at < data.length; at += 3) {
    if (Math.abs(data[at]! - red) > noise) return false;
    if (Math.abs(data[at + 1]! - green) > noise) return false;
    if (Math.abs(data[at + 2]! - blue) > noise) return false;
  }
  return true;
}
