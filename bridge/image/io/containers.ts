// What a file's container says and sharp does not pass on.

/** The size of each PNG or WebP chunk comes with its name, so a walk reads no pixels. */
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
