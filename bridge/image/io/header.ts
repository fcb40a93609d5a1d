import { hash } from "node:crypto";
import { VisionError } from "../../../shared/errors.ts";
import { bmpSize } from "./bmp.ts";
import type { ColorTag } from "./color-tags.ts";
import { containerOf, isLossless, pngChunk } from "./containers.ts";
import { readInTime, unknownFormat } from "./failures.ts";
import { heifColorTag, stillOf } from "./heif.ts";
import { openIcon } from "./ico.ts";
import { render } from "./renderer/client.ts";
import { openImage } from "./sharp.ts";

export { damaged } from "./failures.ts";
export const mostMegapixels = 150;

export interface Header {
  format:
    "png" | "jpeg" | "webp" | "gif" | "bmp" | "ico" | "tiff" | "avif" | "heic" | "svg" | "pdf";
  /** The upright size, after any EXIF rotation. */
  width: number;
  height: number;
  /** Whether the file's format keeps every pixel exactly, so that none of a difference is noise. */
  lossless: boolean;
  /** Of an animation, or a TIFF of several pages. Only the first is read. */
  hasMoreFrames?: boolean;
  /** An SVG's parts that a browser would show and we do not. */
  undrawn?: string[];
  /** Whether it is in colour with 16 bits a channel. */
  isDeep?: boolean;
  colorTag?: ColorTag;
}

/** Whether it can be drawn sharply at any size. */
export const isDrawing = ({ format }: Header): boolean => format === "svg" || format === "pdf";

/** Reads no pixels, so a small file that claims a vast picture costs nothing. */
export async function readHeader(
  bytes: Buffer,
  label: string,
  signal?: AbortSignal,
): Promise<Header> {
  const header = await readInTime(label, signal, (limit) => parse(bytes, label, limit));
  const { width, height } = header;
  if (width * height > mostMegapixels * 1e6) {
    const message = `${label} is ${width}×${height}, and the limit is ${mostMegapixels} megapixels.`;
    throw new VisionError("INPUT_TOO_LARGE", message);
  }
  return header;
}

async function parse(bytes: Buffer, label: string, signal: AbortSignal): Promise<Header> {
  const container = containerOf(bytes);
  if (!container || container === "pdf") throw unknownFormat(label);
  if (container === "bmp") return { format: "bmp", ...bmpSize(bytes), lossless: true };
  if (container === "svg") {
    const file = { label, sha256: hash("sha256", bytes), bytes: () => Promise.resolve(bytes) };
    const { sizes, undrawn } = await render({ do: "measure svg" }, file, signal);
    return { format: "svg", ...sizes[0]!, lossless: true, undrawn };
  }

  const still = container === "heif" ? stillOf(bytes) : bytes;
  const image = container === "ico" ? openIcon(bytes) : openImage(still, { failOn: "error" });
  const { autoOrient, pages = 1, compression, space, hasProfile } = await (await image).metadata();
  const format = container !== "heif" ? container : compression === "av1" ? "avif" : "heic";
  const frames = (format === "png" && pngChunk(bytes, "acTL")?.readUInt32BE()) || pages;
  return {
    format,
    ...autoOrient,
    lossless: isLossless(format, bytes),
    hasMoreFrames: frames > 1 || still !== bytes,
    isDeep: space === "rgb16",
    colorTag: hasProfile ? undefined : colorTagOf(container, bytes),
  };
}

function colorTagOf(container: string, bytes: Buffer): ColorTag | undefined {
  if (container === "heif") return heifColorTag(bytes);
  const [primaries, transfer] = (container === "png" && pngChunk(bytes, "cICP")) || [];
  return primaries && transfer ? { primaries, transfer } : undefined;
}
