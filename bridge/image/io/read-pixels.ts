import type { FailOnOptions, Sharp } from "sharp";
import { messageOf } from "../../../shared/errors.ts";
import { openBmp } from "./bmp.ts";
import { convertToSrgb } from "./color-tags.ts";
import { mostSeconds } from "./failures.ts";
import { isDrawing } from "./header.ts";
import { openHeic, stillOf } from "./heif.ts";
import { openIcon } from "./ico.ts";
import { render } from "./renderer/client.ts";
import { openImage } from "./sharp.ts";
import type { Size } from "./sight.ts";
import { fileOf, type Source } from "./source.ts";

/** Upright sRGB, with alpha where the file has it. */
export interface Pixels extends Size {
  data: Uint8Array;
  channels: number;
  undrawn?: string[];
}

/** Warnings about a file's tags and markers, which leave its pixels whole. Any other is damage. */
const aboutMetadata = [
  /Invalid SOS parameters|unknown JFIF revision|extraneous bytes before marker 0x(?!d[0-79])/,
  /\btags?\b|TIFFReadDir|TIFFFetch|Unknown field|ExtraSamples|\b(?:EXIF|ICC|XMP|IPTC|profile)\b/i,
];

export async function readPixels(
  source: Source,
  size: Size | undefined,
  signal: AbortSignal,
): Promise<Pixels> {
  if (isDrawing(source)) return draw(source, size ?? source, signal);
  async function read(failOn: FailOnOptions): Promise<Pixels> {
    const image = (await open(source, failOn, signal)).timeout({ seconds: mostSeconds });
    // sharp would take these through Display P3, and leave them up to ten levels off.
    if (source.isDeep) image.pipelineColourspace("srgb");
    if (size) image.resize(size.width, size.height, { fit: "fill" });
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    if (source.colorTag) convertToSrgb(data, info.channels, source.colorTag);
    return { data, width: info.width, height: info.height, channels: info.channels };
  }
  return read("warning").catch((error: unknown) =>
    aboutMetadata.some((sign) => sign.test(messageOf(error)))
      ? read("error")
      : Promise.reject(error),
  );
}

async function draw(source: Source, { width, height }: Size, signal: AbortSignal): Promise<Pixels> {
  const [size, { page }] = [{ width, height }, source];
  const request = page
    ? ({ do: "draw pdf", page, size } as const)
    : ({ do: "draw svg", size } as const);
  const { data, undrawn } = await render(request, fileOf(source), signal);
  return { data: data!, ...size, channels: 4, undrawn };
}

async function open(source: Source, failOn: FailOnOptions, signal: AbortSignal): Promise<Sharp> {
  const { format } = source;
  if (format === "heic") return openHeic(fileOf(source), signal);
  const bytes = await source.bytes();
  if (format === "bmp") return openBmp(bytes);
  if (format === "ico") return openIcon(bytes);
  return openImage(format === "avif" ? stillOf(bytes) : bytes, { autoOrient: true, failOn });
}
