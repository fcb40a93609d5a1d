import type { Sharp } from "sharp";
import { openImage } from "./sharp.ts";

export function bmpSize(bytes: Buffer): { width: number; height: number } {
  // A negative height means that the rows run from the top.
  const size = { width: bytes.readInt32LE(18), height: Math.abs(bytes.readInt32LE(22)) };
  if (size.width < 1 || size.height < 1) throw new Error("its header gives no size");
  return size;
}

export async function openBmp(bytes: Buffer): Promise<Sharp> {
  // The decoder would fill in the missing rows of a run-length encoded file.
  const isRunLength = [1, 2].includes(bytes.readUInt32LE(30));
  const end = bytes.readUInt32LE(10) + bytes.readUInt32LE(34);
  if (isRunLength && end > bytes.length) throw new Error("its pixels end early");
  const { decode } = await import("bmp-ts");
  const { data, width, height } = decode(bytes, { toRGBA: true, maxResolutionInMP: Infinity });
  const image = await openImage(data, { raw: { width, height, channels: 4 } });
  // A bitmap without transparency has an alpha of zero throughout.
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 0) return image;
  return image.removeAlpha();
}
