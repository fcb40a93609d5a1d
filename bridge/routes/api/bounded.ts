/** A body's chunks, until they pass the limit, whatever its headers said. */
export async function* atMost(
  body: AsyncIterable<Uint8Array> | null,
  megabytes: number,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > megabytes * 2 ** 20) throw new RangeError(`it is larger than ${megabytes} MiB`);
    yield chunk;
  }
}
