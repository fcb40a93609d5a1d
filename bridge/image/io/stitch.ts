import type { Warning } from "../../../shared/warning.ts";
import { wholeBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import type { Upload } from "../../routes/route.ts";
import { decode } from "./decode.ts";
import { drawTag, tagSize } from "./draw.ts";
import { encodeUpload, isPhoto } from "./encode.ts";
import { resample, sizeOf } from "./resample.ts";
import { scaled, seenScale, usefulSize, type Size } from "./sight.ts";
import type { Source } from "./source.ts";
import { scaleWarnings } from "./views.ts";
import { captureWarnings, readingWarnings } from "./warnings.ts";

export interface Stitched {
  upload: Upload;
  size: Size;
  /** For each source, in order, the box that all of it fills in the stitched picture. */
  placements: PixelBox[];
  warnings: Warning[];
}

const gap = 16;
const gapGrey = 0x80;
const dot = 3;
const heading = tagSize(1, dot).height;

/**
 * The images side by side, in rows when there are more than three, each under its number.
 * All shrink by one factor, so that a difference in size is still one.
 */
export async function stitch(sources: Source[], signal?: AbortSignal): Promise<Stitched> {
  const full = layOut(sources).size;
  const factor = usefulSize(full).width / full.width;
  const { size, placements } = layOut(sources.map((source) => scaled(source, factor)));
  const canvas = { ...size, data: new Uint8Array(size.width * size.height * 3).fill(gapGrey) };

  const warnings = [];
  let allPhotos = true;
  for (const [index, source] of sources.entries()) {
    const place = placements[index]!;
    const [left, top] = place;
    const picture = await decode(source, signal);
    paste(canvas, await resample(picture, wholeBox(picture), sizeOf(place)), left, top);
    const tag: PixelBox = [left, top - heading, left + tagSize(index + 1, dot).width, top];
    drawTag(canvas, index + 1, tag, dot, [0, 0, 0]);
    allPhotos &&= isPhoto(picture);
    warnings.push(
      ...captureWarnings(source, picture),
      ...readingWarnings(source, picture),
      ...scaleWarnings(source, factor * seenScale(size)),
    );
  }
  return { upload: await encodeUpload(canvas, allPhotos), size, placements, warnings };
}

function layOut(sizes: Size[]): { size: Size; placements: PixelBox[] } {
  const columns = sizes.length <= 3 ? sizes.length : Math.ceil(Math.sqrt(sizes.length));
  const narrowest = tagSize(sizes.length, dot).width;
  const size = { width: 0, height: 0 };
  let [left, top] = [0, heading];
  const placements = sizes.map(({ width, height }, index): PixelBox => {
    if (index > 0 && index % columns === 0) [left, top] = [0, size.height + gap + heading];
    const place: PixelBox = [left, top, left + width, top + height];
    left += Math.max(width, narrowest) + gap;
    size.width = Math.max(size.width, left - gap);
    size.height = Math.max(size.height, top + height);
    return place;
  });
  return { size, placements };
}

function paste(canvas: Raster, { data, width, height }: Raster, left: number, top: number): void {
  for (let y = 0; y < height; y++) {
    const row = data.subarray(y * width * 3, (y + 1) * width * 3);
    canvas.data.set(row, ((top + y) * canvas.width + left) * 3);
  }
}
