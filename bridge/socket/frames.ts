import type { Writable } from "node:stream";

// Native messaging frames each JSON message with its length as 32 bits. The socket does the same.

export function writeFrame(output: Writable, message: unknown): void {
  const body = Buffer.from(JSON.stringify(message));
  const header = Buffer.alloc(4);
  header.writeUInt32LE(body.length);
  output.write(Buffer.concat([header, body]));
}

/** The most that Chromium sends to a host in one message. */
const maxFrameBytes = 64 * 1024 * 1024;

export async function* readFrames(input: AsyncIterable<Buffer>): AsyncGenerator<unknown, void> {
  let held: Buffer[] = [];
  let size = 0;
  let needed = 4;
  for await (const chunk of input) {
    held.push(chunk);
    size += chunk.length;
    if (size < needed) continue;
    let bytes = Buffer.concat(held);
    for (;;) {
      needed = 4 + (bytes.length < 4 ? 0 : bytes.readUInt32LE());
      if (needed - 4 > maxFrameBytes)
        throw new RangeError(`A frame of ${needed} bytes is too long`);
      if (bytes.length < needed) break;
      yield JSON.parse(bytes.toString("utf8", 4, needed));
      bytes = bytes.subarray(needed);
    }
    [held, size] = [[bytes], bytes.length];
  }
  if (size > 0) throw new RangeError("The input ended inside a frame");
}
