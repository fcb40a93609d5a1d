/** Reads a body to its end, but stops as soon as it passes the limit, whatever its headers said. */
export async function readAtMost(
  body: AsyncIterable<Uint8Array> | null,
  megabytes: number,
): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > megabytes * 2 ** 20) throw new Error(`the reply is larger than ${megabytes} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
