import { messageOf, VisionError } from "../../../shared/errors.ts";
import { bmpSize, isBmp } from "./bmp.ts";
import { isLossless } from "./containers.ts";
import { openImage } from "./sharp.ts";
import { scaled } from "./sight.ts";

const formats = ["png", "jpeg", "webp", "gif", "bmp", "tiff", "avif", "heic", "svg"] as const;
export const mostMegapixels = 150;

export interface Header {
  /** Known from the content, whatever the name says. */
  format: (typeof formats)[number];
  /** The upright size, after any EXIF rotation. */
  width: number;
  height: number;
  /** The frames of an animation or the pages of a TIFF. Only the first is read. */
  pages: number;
  /** An SVG's parts that a browser would show and we do not. */
  undrawn: string[];
  /** Whether it is in colour with 16 bits a channel. */
  isDeep?: boolean;
  /** Whether the file's format keeps every pixel exactly, so that none of a difference is noise. */
  lossless: boolean;
}

const undrawnInSvg = {
  "HTML content (foreignObject)": /<(?:\w{1,20}:)?foreignObject\b/,
  "newer CSS colours": /\b(?:var\(\s{0,9}--|(?:oklch|oklab|lch|lab|color-mix|light-dark)\()/,
  "linked files": /<(?:image|use)\b[^<>]{0,500}?href\s{0,9}=\s{0,9}["'](?!#|data:)/,
};

/** Reads no pixels, so a small file that claims a vast picture costs nothing. */
export async function readHeader(bytes: Buffer, name: string): Promise<Header> {
  const header = await parse(bytes).catch((error: unknown) => {
    const isOther = /unsupported image format|does not have <svg> root/.test(messageOf(error));
    throw isOther ? unknown(name) : damaged(name, error);
  });
  if (!header) throw unknown(name);
  const { width, height } = header;
  if (width * height > mostMegapixels * 1e6) {
    const message = `${name} is ${width}×${height}, and the limit is ${mostMegapixels} megapixels.`;
    throw new VisionError("INPUT_TOO_LARGE", message);
  }
  return header;
}

async function parse(bytes: Buffer): Promise<Header | undefined> {
  if (isBmp(bytes))
    return { format: "bmp", ...bmpSize(bytes), pages: 1, undrawn: [], lossless: true };
  const {
    autoOrient,
    pages = 1,
    ...found
  } = await (await openImage(bytes, { failOn: "error" })).metadata();
  const heif = found.compression === "av1" ? "avif" : "heic";
  const format = formats.find((name) => name === (found.format === "heif" ? heif : found.format));
  const markup = format === "svg" ? bytes.toString() : "";
  // The renderer has 72 pixels to the inch, and a browser 96.
  const isInInches = /<svg\b[^>]{0,2000}?\swidth=["'][\d.]+(?:pt|pc|mm|cm|in)["']/.test(markup);
  const size = isInInches ? scaled(autoOrient, 96 / 72) : autoOrient;
  const undrawn = Object.entries(undrawnInSvg).flatMap(([part, sign]) =>
    sign.test(markup) ? part : [],
  );
  return (
    format && {
      format,
      ...size,
      pages,
      undrawn,
      isDeep: found.space === "rgb16",
      lossless: isLossless(format, bytes),
    }
  );
}

function unknown(name: string): VisionError {
  const message = `${name} is not a PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF, HEIC or SVG image.`;
  return new VisionError("INPUT_NOT_AN_IMAGE", message, {
    manual_action:
      'Export a document or a page as PNG and pass that file. For a video, use action "video".',
  });
}

export function damaged(name: string, cause: unknown): VisionError {
  const reason = messageOf(cause).split("\n")[0]!.slice(0, 160).trim();
  return new VisionError("INPUT_NOT_AN_IMAGE", `${name} is truncated or damaged (${reason}).`);
}
