import { readFile, stat } from "node:fs/promises";
import { messageOf, VisionError } from "../../../shared/errors.ts";

const mebibyte = 1024 * 1024;
const largestFile = 100 * mebibyte;
const largestInline = 20 * mebibyte;
const inlineTypes = /^image\/(?:png|jpe?g|webp|gif|bmp)$/;

export async function readImageFile(path: string): Promise<Buffer> {
  const unreadable = (error: unknown) => {
    throw new VisionError("INPUT_NOT_FOUND", `${path} cannot be read: ${messageOf(error)}`);
  };
  // Checked before opening: a pipe would block, and a device may never end.
  const entry = await stat(path).catch(unreadable);
  if (!entry.isFile()) {
    const kind = entry.isDirectory() ? "a folder" : "a device, pipe or socket";
    throw new VisionError("INPUT_NOT_AN_IMAGE", `${path} is ${kind}, not an image file.`, {
      manual_action: "Pass the path of each image file.",
    });
  }
  if (entry.size === 0) throw new VisionError("INPUT_NOT_AN_IMAGE", `${path} is empty.`);
  if (entry.size > largestFile) {
    const size = Math.ceil(entry.size / mebibyte);
    throw new VisionError("INPUT_TOO_LARGE", `${path} is ${size} MB, and the limit is 100 MB.`);
  }
  return readFile(path).catch(unreadable);
}

export function isDataUrl(input: string): boolean {
  return /^\s*data:(?:[\w.+-]+\/|[;,])/i.test(input.slice(0, 100));
}

/** A pasted image travels as a data URL that says which of its chat's images it is. */
export function pasteUrl(place: number, image: { mediaType: string; base64: string }): string {
  return `data:${image.mediaType};pasted=${place};base64,${image.base64}`;
}

export function nameOfDataUrl(url: string): string {
  const [, place] = /^data:[^;,]+;pasted=([1-9]\d{0,5});/.exec(url) ?? [];
  return place ? `pasted image ${place}` : "inline image";
}

/** No message quotes the URL: errors are stored in run records, which never hold image bytes. */
export function readDataUrl(url: string): Buffer {
  const invalid = (problem: string) =>
    new VisionError("INVALID_DATA_URL_INPUT", `The data URL ${problem}.`);
  const comma = url.indexOf(",");
  if (comma < 0 || comma > 500) throw invalid("has no comma after its type");
  const [type, ...parameters] = url.slice(0, comma).trim().toLowerCase().slice(5).split(";");
  if (!inlineTypes.test(type!)) {
    const message = "The data URL's type is not PNG, JPEG, WebP, GIF or BMP.";
    throw new VisionError("UNSUPPORTED_INLINE_IMAGE_MIME", message);
  }
  if (parameters.at(-1) !== "base64") throw invalid("is not marked as base64");

  // The base64 command wraps its lines.
  const text = url.slice(comma + 1).replaceAll(/\s+/g, "");
  if (Buffer.byteLength(text, "base64") > largestInline) {
    throw new VisionError("INLINE_IMAGE_TOO_LARGE", "The inline image is larger than 20 MiB.");
  }
  if (text === "") throw invalid("holds no data");
  if (/[^\w+/-]/.test(text.slice(0, -2) + text.slice(-2).replace(/=+$/, ""))) {
    throw invalid("holds characters that are not base64");
  }
  return Buffer.from(text, "base64");
}
