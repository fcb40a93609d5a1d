// What a file's container says and sharp does not pass on.

/* oxlint-disable no-control-regex */
const signatures = [
  ["png", /^\x89PNG/],
  ["jpeg", /^\xff\xd8/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["gif", /^GIF8/],
  ["tiff", /^(?:II[*+]|MM.[*+])/s],
  ["heif", /^.{4}ftyp/s],
  // Each version of a bitmap's header has its own length, which text that begins with "BM" lacks.
  ["bmp", /^BM.{12}[(48l|]\0\0\0.{8}/s],
  ["ico", /^\0\0[\x01\x02]\0[^\0]/],
  // Any markup, with a byte order mark or none, or compressed. The renderer says if it is SVG.
  ["svg", /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<|^\x1f\x8b/],
  ["pdf", /%PDF-\d/],
] as const;

/** Known from the content, whatever the name says. */
export function containerOf(bytes: Buffer) {
  const head = bytes.toString("latin1", 0, 1024);
  return signatures.find(([, signature]) => signature.test(head))?.[0];
}

/** The content of a chunk that comes before a PNG's pixels. */
export function pngChunk(bytes: Buffer, wanted: string): Buffer | undefined {
  for (let at = 8; at + 8 <= bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    const name = bytes.toString("latin1", at + 4, at + 8);
    if (name === wanted) return bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at));
    if (name === "IDAT") break;
  }
  return undefined;
}

function* webpChunks(bytes: Buffer): Generator<string> {
  for (let at = 12; at + 8 <= bytes.length;) {
    const [name, size] = [bytes.toString("latin1", at, at + 4), bytes.readUInt32LE(at + 4)];
    yield name;
    // An animation's frame holds chunks of its own, after a header of 16 bytes.
    at += 8 + (name === "ANMF" ? 16 : size + (size % 2));
  }
}

/** JPEG (old and new), JPEG 2000, WebP and JPEG XL. */
const lossyInTiff = new Set([6, 7, 34712, 34892, 50001, 50002]);

function tiffCompression(bytes: Buffer): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittle = bytes[0] === 0x49;
  const short = (at: number) => view.getUint16(at, isLittle);
  const long = (at: number) => Number(view.getBigUint64(at, isLittle));
  const isBig = short(2) === 43;
  const folder = isBig ? long(8) : view.getUint32(4, isLittle);
  const [count, first, size] = isBig ? [long(folder), 8, 20] : [short(folder), 2, 12];
  for (let index = 0; index < count; index++) {
    const at = folder + first + index * size;
    if (short(at) === 259) return short(at + (isBig ? 12 : 8));
  }
  return 1;
}

export function isLossless(format: string, bytes: Buffer): boolean {
  if (format === "tiff") return !lossyInTiff.has(tiffCompression(bytes));
  if (format !== "webp") return !["jpeg", "avif", "heic"].includes(format);
  for (const name of webpChunks(bytes))
    if (name.startsWith("VP8") && name !== "VP8X") return name === "VP8L";
  return false;
}
