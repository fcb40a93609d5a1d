import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { crc32, deflateSync } from "node:zlib";
import type { Sharp } from "sharp";
import * as z from "zod";
import { openImage } from "./sharp.ts";

// sharp has no HEVC decoder. This one is WebAssembly that blocks for seconds, never gives memory
// back and logs to stdout, where MCP messages travel; so each file gets a thread of its own.
const decoder = `
  const { parentPort, workerData } = require("node:worker_threads");
  require(workerData.library)
    .all({ buffer: workerData.bytes })
    .then((images) => images[workerData.page].decode())
    .then((image) => parentPort.postMessage(image, [image.data.buffer]));`;

const decoded = z.object({
  data: z.instanceof(Uint8ClampedArray),
  width: z.int(),
  height: z.int(),
});

export async function openHeic(bytes: Buffer): Promise<Sharp> {
  const { icc, hasAlpha, pagePrimary = 0 } = await (await openImage(bytes)).metadata();
  const { data, ...size } = await decodeInThread(bytes, pagePrimary);
  const image = await openImage(new Uint8Array(data.buffer), { raw: { ...size, channels: 4 } });
  if (!hasAlpha) image.removeAlpha();
  // Phones shoot in Display P3, and sharp applies a profile only when a file carries it.
  return icc
    ? openImage(withProfile(await image.png({ compressionLevel: 0 }).toBuffer(), icc))
    : image;
}

async function decodeInThread(bytes: Buffer, page: number) {
  const library = createRequire(import.meta.url).resolve("heic-decode");
  const options = { eval: true, execArgv: [], stdout: true, stderr: true };
  const worker = new Worker(decoder, { ...options, workerData: { library, bytes, page } });
  try {
    const message: unknown[] = await once(worker, "message");
    return decoded.parse(message[0]);
  } finally {
    await worker.terminate();
  }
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
