import { PassThrough, Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hostAddress } from "../../bridge/socket/address.ts";
import { readFrames, writeFrame } from "../../bridge/socket/frames.ts";
import { privateFolder } from "../../bridge/store/files.ts";
import { scratchFolder } from "../scratch.ts";

const seeded = { seed: 20270102, numRuns: 100 };
const readAll = (chunks) => Readable.from(readFrames(Readable.from(chunks))).toArray();

test("messages survive being cut at any byte", async () => {
  const messages = fc.array(fc.record({ text: fc.string({ unit: "binary" }) }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(messages, fc.integer({ min: 1, max: 40 }), async (sent, size) => {
      const wire = new PassThrough();
      for (const message of sent) writeFrame(wire, message);
      const bytes = Buffer.concat(await wire.end().toArray());
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
        bytes.subarray(n * size, (n + 1) * size),
      );
      expect(await readAll(chunks)).toEqual(sent);
    }),
    seeded,
  );
});

test("noise ends in an error that names the framing or the JSON", async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ minLength: 1 }), async (noise) => {
      await expect(readAll([Buffer.from(noise)])).rejects.toThrow(/frame|JSON/);
    }),
    seeded,
  );
});

test("the address depends on the data folder alone, and fits a socket's path", async () => {
  const short = scratchFolder();
  const long = await privateFolder(short, "很长的名字".repeat(10));
  expect(hostAddress(short)).toMatch(/host\.sock$/);
  expect(Buffer.byteLength(hostAddress(long))).toBeLessThan(104);
  expect(hostAddress(`${long}/.`)).toBe(hostAddress(long));
  expect(hostAddress(short, "win32")).toMatch(/^\\\\\.\\pipe\\ds-vision-\w+$/);
});
