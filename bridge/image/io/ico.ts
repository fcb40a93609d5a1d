import type { Sharp } from "sharp";
import { openImage } from "./sharp.ts";

/** An icon file holds one picture at several sizes. This opens the largest, in its most colours. */
export async function openIcon(bytes: Buffer): Promise<Sharp> {
  const entries = Array.from({ length: bytes.readUInt16LE(4) }, (_, index) =>
    bytes.subarray(6 + 16 * index, 22 + 16 * index),
  );
  // A side of 256 is written as 0.
  const rank = (entry: Buffer) =>
    (entry[0] || 256) * (entry[1] || 256) * 64 + entry.readUInt16LE(6);
  const entry = entries.reduce((best, other) => (rank(other) > rank(best) ? other : best));
  const [length, start] = [entry.readUInt32LE(8), entry.readUInt32LE(12)];
  if (start + length > bytes.length) throw new Error("its pixels end early");
  const picture = bytes.subarray(start, start + length);
  if (picture.toString("latin1", 1, 4) === "PNG") return openImage(picture);
  if (picture.readUInt32LE(4) > 256 || picture.readUInt32LE(8) > 512) {
    throw new Error("its header gives a size that no icon has");
  }

  // The decoder unpacks every entry that it is shown, and a small file can list thousands.
  const alone = Buffer.concat([Buffer.of(0, 0, 1, 0, 1, 0), entry, picture]);
  alone.writeUInt32LE(22, 18);
  const { data, width, height } = (await import("decode-ico")).default(alone)[0]!;
  return openImage(new Uint8Array(data), { raw: { width, height, channels: 4 } });
}
