// AVIF and HEIC are one container, a tree of boxes.
import { crc32, deflateSync } from "node:zlib";
import type { Sharp } from "sharp";
import type { ColorTag } from "./color-tags.ts";
import { render, type RenderedFile } from "./renderer/client.ts";
import { openImage } from "./sharp.ts";

function boxesIn(bytes: Buffer | undefined): { type: string; at: number; body: Buffer }[] {
  const boxes = [];
  for (let at = 0; bytes && at + 8 <= bytes.length && boxes.length < 10_000;) {
    const size = bytes.readUInt32BE(at);
    const type = bytes.toString("latin1", at + 4, at + 8);
    // A box of pixels may run to the end, or give its size in 64 bits.
    const isLong = size === 1 && at + 16 <= bytes.length;
    const end = isLong
      ? at + Number(bytes.readBigUInt64BE(at + 8))
      : size
        ? at + size
        : bytes.length;
    if (end < at + 8) break;
    boxes.push({ type, at, body: bytes.subarray(at + 8, end) });
    at = end;
  }
  return boxes;
}

const boxIn = (bytes: Buffer | undefined, name: string) =>
  boxesIn(bytes).find(({ type }) => type === name)?.body;

/** An animation also holds its first frame as a still, which sharp reads once the rest is hidden. */
export function stillOf(bytes: Buffer): Buffer {
  const track = boxesIn(bytes).find(({ type }) => type === "moov");
  if (!track || bytes.toString("latin1", 8, 12) !== "avis") return bytes;
  const still = Buffer.from(bytes);
  const brands = boxIn(still, "ftyp")!;
  brands.write(brands.toString("latin1").replaceAll(/avis|msf1/g, "avif"), "latin1");
  still.write("free", track.at + 4, "latin1");
  return still;
}

/** The `nclx` tag of the main picture. Its thumbnail, alpha and gain map have tags of their own. */
export function heifColorTag(bytes: Buffer): ColorTag | undefined {
  const meta = boxIn(bytes, "meta")?.subarray(4);
  const [main, described] = [boxIn(meta, "pitm"), boxIn(meta, "iprp")];
  const [properties, links] = [boxesIn(boxIn(described, "ipco")), boxIn(described, "ipma")];
  if (!main || !links) return undefined;
  const mainId = main.readUIntBE(4, main[0] ? 4 : 2);
  const [idSize, linkSize] = [links[0] ? 4 : 2, links[3]! & 1 ? 2 : 1];
  for (let at = 8; at + idSize < links.length;) {
    const [id, count] = [links.readUIntBE(at, idSize), links[at + idSize]!];
    at += idSize + 1;
    for (let left = count; left > 0; left--, at += linkSize) {
      // The highest bit says whether the property is essential.
      const index = links.readUIntBE(at, linkSize) % 2 ** (8 * linkSize - 1);
      const { type, body } = properties[index - 1] ?? {};
      if (id === mainId && type === "colr" && body?.toString("latin1", 0, 4) === "nclx") {
        return { primaries: body.readUInt16BE(4), transfer: body.readUInt16BE(6) };
      }
    }
  }
  return undefined;
}

/** sharp has no HEVC decoder. */
export async function openHeic(file: RenderedFile, signal: AbortSignal): Promise<Sharp> {
  const { icc, hasAlpha, pagePrimary = 0 } = await (await openImage(await file.bytes())).metadata();
  const { data, sizes } = await render({ do: "draw heic", page: pagePrimary }, file, signal);
  const image = await openImage(data!, { raw: { ...sizes[0]!, channels: 4 } });
  if (!hasAlpha) image.removeAlpha();
  // Phones shoot in Display P3, and sharp applies a profile only when a file carries it.
  return icc
    ? openImage(withProfile(await image.png({ compressionLevel: 0 }).toBuffer(), icc))
    : image;
}

function withProfile(png: Buffer, profile: Buffer): Buffer {
  const afterHeader = 33;
  const chunk = Buffer.concat([Buffer.from("iCCPicc\0\0"), deflateSync(profile)]);
  const [length, checksum] = [Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(chunk.length - "iCCP".length);
  checksum.writeUInt32BE(crc32(chunk));
  const [head, rest] = [png.subarray(0, afterHeader), png.subarray(afterHeader)];
  return Buffer.concat([head, length, chunk, checksum, rest]);
}
