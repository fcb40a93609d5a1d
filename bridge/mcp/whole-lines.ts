import { Transform } from "node:stream";

/**
 * Holds input back until a line ends. The SDK copies its whole buffer for each chunk it is given,
 * which takes seconds for a 20 MiB data URL. Past `limit` it is given the bytes, to refuse them.
 */
export function wholeLines(limit: number): Transform {
  let held: Buffer[] = [];
  let size = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      held.push(chunk);
      size += chunk.length;
      if (size <= limit && !chunk.includes("\n")) return done();
      const lines = Buffer.concat(held);
      [held, size] = [[], 0];
      done(null, lines);
    },
  });
}
