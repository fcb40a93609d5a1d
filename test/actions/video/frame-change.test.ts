import { join } from "node:path";
import { expect, test } from "vitest";
import { frameChange } from "../../../bridge/image/pixels/frame-change.ts";
import { scratchFolder } from "../../scratch.ts";
import { ffmpeg } from "./clips.ts";
import { counter, screen } from "./screen.ts";

/** Encodes the pictures, each shown for `hold` frames, and gives the last frame of each. */
function throughCodec(pictures, [width, height], hold, options) {
  const path = join(scratchFolder(), "clip.mkv");
  const raw = "-f rawvideo -pix_fmt rgb24";
  const input = `${raw} -s ${width}x${height} -r ${24 / hold} -i - -vf format=yuv420p,fps=24`;
  ffmpeg([...`${input} ${options}`.split(" "), path], Buffer.concat(pictures));
  const select = `-vf select=eq(mod(n\\,${hold})\\,${hold - 1}) -vsync passthrough ${raw} -`;
  const bytes = ffmpeg(["-i", path, ...select.split(" ")]);
  const size = width * height * 3;
  return pictures.map((_, at) => ({
    width,
    height,
    data: bytes.subarray(at * size, (at + 1) * size),
  }));
}

const small = [256, 160];
const raster = async (extra) => ({ width: 256, height: 160, data: await screen(...small, extra) });
const inks = [
  ["#111", "#fff"],
  ["#999", "#bbb"],
  ["#ddd", "#eee"],
  ["#444", "#222"],
  ["#ffe000", "#fff"],
];
const codecs = ["-c:v libx264 -g 8", "-c:v libvpx-vp9 -cpu-used 5 -crf 28 -b:v 0 -g 8"];

test.each([...inks, ["#e04040", "#30a030"]])(
  "no two 12 px digits in %s on %s are the same",
  async (ink, paper) => {
    const frames = await Promise.all(
      "0123456789".split("").map((digit) => raster(counter(digit, ink, paper))),
    );
    for (const [at, a] of frames.entries()) {
      for (const b of frames.slice(at + 1)) expect(frameChange(a, b)).not.toBeNull();
    }
  },
);

test.each(codecs)("after %s, look-alike digits still differ in any contrast", async (codec) => {
  const labels = inks.flatMap((ink) => "56809".split("").map((digit) => counter(digit, ...ink)));
  const frames = throughCodec(
    await Promise.all(labels.map((label) => screen(...small, label))),
    small,
    6,
    codec,
  );
  const missed = labels.filter((_, at) => at > 0 && !frameChange(frames[at - 1], frames[at]));
  expect(missed).toEqual([]);
});

test.each(codecs)(
  "the noise of %s on a page of text is no change, across keyframes too",
  async (codec) => {
    const page = await screen(640, 360, counter(8));
    const [first, ...rest] = throughCodec([page, page, page, page], [640, 360], 6, codec);
    expect(rest.some(({ data }) => !data.equals(first.data))).toBe(true);
    expect(rest.map((frame) => frameChange(first, frame))).toEqual([null, null, null]);
  },
);

test("one faint digit is found and placed in a full 1080p page", async () => {
  const pages = await Promise.all(
    [8, 9].map((digit) => screen(1920, 1080, counter(digit, "#999", "#bbb"))),
  );
  const [a, b] = throughCodec(pages, [1920, 1080], 3, "-c:v libx264 -preset superfast");
  const { regions, ratio } = frameChange(a, b);
  expect(
    regions.some(
      ([left, top, right, bottom]) => left < 100 && right > 80 && top < 45 && bottom > 36,
    ),
  ).toBe(true);
  expect(ratio).toBeLessThan(0.001);
});

test("a grey digit is not lost beside black ones", async () => {
  const label = (digit) =>
    `<text x="40" y="45" font-size="12">88<tspan fill="#bbb">${digit}</tspan>88</text>`;
  expect(frameChange(await raster(label(8)), await raster(label(9)))).not.toBeNull();
});

test("text that only turns from black to grey has changed", async () => {
  expect(
    frameChange(await raster(counter(8, "#000")), await raster(counter(8, "#444"))),
  ).not.toBeNull();
});

test("a frame of another size has changed everywhere", async () => {
  const other = { width: 3, height: 2, data: new Uint8Array(18) };
  expect(frameChange(await raster(""), other)).toEqual({ ratio: 1, regions: [[0, 0, 3, 2]] });
});

test.each([
  ["#374151", "#166534"],
  ["#111827", "#1e3a8a"],
  ["#333", "#555"],
])("text that goes from %s to %s is a change", async (...inks) => {
  const pictures = await Promise.all(inks.map((ink) => screen(...small, counter(1, ink))));
  for (const codec of ["-c:v libx264 -crf 18", "-c:v libx264 -qp 0"]) {
    expect(frameChange(...throughCodec(pictures, small, 6, codec))).not.toBeNull();
  }
});
