import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { afterEach, expect, test, vi } from "vitest";
import { decodeFrames, groupIntoPasses } from "../../../bridge/image/io/frames.ts";
import { indexVideo } from "../../../bridge/image/io/video-index.ts";
import { scratchFolder } from "../../scratch.ts";
import { scriptedEngine } from "../../scripted-engine.ts";
import { decodedTimes, ffmpeg, numberedClip, numberIn } from "./clips.ts";

const { signal } = new AbortController();
const scratch = (name) => join(scratchFolder(), name);
const variableRate =
  "-vf settb=1/1000,setpts=N*40+floor(N/7)*333 -vsync passthrough -enc_time_base 1/1000";

async function decode(path, indexes) {
  const video = await indexVideo(path, signal);
  const frames = [];
  for await (const frame of decodeFrames(video, indexes ?? [...video.pts.keys()], signal))
    frames.push(frame);
  return { video, frames, numbers: frames.map(({ raster }) => numberIn(raster)) };
}

async function expectExact(path, firstNumber = 0) {
  const times = decodedTimes(path);
  // Far enough apart to be sought, and on either side of a keyframe.
  const indexes = [0, 1, 149, 150, times.length - 1];
  const { video, numbers } = await decode(path, indexes);
  expect(video.pts.map((pts) => Number((pts * video.secondsPerTick).toFixed(6)))).toEqual(times);
  expect(numbers).toEqual(indexes.map((index) => index + firstNumber));
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["B-frames", "a.mp4", "-g 50"],
  ["a variable rate", "a.mp4", `${variableRate} -g 50`],
  ["a variable rate in Matroska", "a.mkv", `${variableRate} -g 50`],
  ["fragments", "a.mp4", `${variableRate} -g 30 -movflags frag_keyframe+empty_moov`],
  ["a start offset", "a.mov", "-g 50 -output_ts_offset 7.3"],
  ["open groups", "a.mp4", "-x264-params open-gop=1:keyint=47:scenecut=0:b-adapt=0"],
  ["VP9", "a.webm", "-g 50 -deadline realtime -cpu-used 8"],
  ["GIF delays", "a.gif", ""],
])("with %s, each picture is the frame that its PTS and index name", async (_, name, options) => {
  await expectExact(numberedClip(scratch(name), 320, options));
});

test("frames that an edit list cuts off are not counted", async () => {
  const cut = scratch("cut.mp4");
  ffmpeg(["-ss", "1.32", "-i", numberedClip(scratch("a.mp4"), 320, "-g 50"), "-c", "copy", cut]);
  await expectExact(cut, 33);
});

test("VP8's hidden reference pictures are not counted", async () => {
  const options = `-c:v libvpx -auto-alt-ref 1 -lag-in-frames 16 -cpu-used 5 -passlogfile ${scratch("log")}`;
  numberedClip(scratch("first.webm"), 170, `${options} -pass 1`);
  await expectExact(numberedClip(scratch("a.webm"), 170, `${options} -pass 2`));
});

test("dense samples are decoded in one pass, and distant ones are sought", async () => {
  const { video, numbers } = await decode(numberedClip(scratch("a.mp4"), 320, "-g 50"));
  expect(numbers).toEqual([...Array(320).keys()]);
  expect(groupIntoPasses(video, [0, 37, 75, 112, 150])).toHaveLength(1);
  expect(groupIntoPasses(video, [0, 150, 160, 310])).toEqual([[0], [150, 160], [310]]);
});

test("a rotated video comes out upright", async () => {
  const path = numberedClip(scratch("a.mp4"), 6, "-vf transpose=cclock");
  const file = readFileSync(path);
  // The track's display matrix, set to a quarter turn clockwise.
  const matrix = file.indexOf("tkhd") + 44;
  [0, 1, 0, -1, 0].forEach((cell, at) => file.writeInt32BE(cell * 0x10000, matrix + at * 4));
  writeFileSync(path, file);
  const { frames, numbers } = await decode(path, [5]);
  expect(frames[0].raster).toMatchObject({ width: 160, height: 96 });
  expect(numbers).toEqual([5]);
});

test("pixels that are not square are widened as a player would", async () => {
  const { frames } = await decode(numberedClip(scratch("a.mp4"), 2, "-vf setsar=2"), [1]);
  expect(frames[0].raster).toMatchObject({ width: 320, height: 96 });
});

test.skipIf(process.platform === "win32")(
  "a name with ffmpeg's own syntax is just a name",
  async () => {
    const path = scratch("-i concat:a|b %03d 'x'.mp4");
    copyFileSync(numberedClip(scratch("a.mp4"), 4), path);
    expect((await decode(path, [3])).numbers).toEqual([3]);
  },
);

test.each([
  ["list.mp4", "ffconcat version 1.0\nfile a.mp4\n"],
  ["list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.mp4\n#EXT-X-ENDLIST\n"],
])("%s cannot pull in another file", async (name, text) => {
  const folder = scratchFolder();
  numberedClip(join(folder, "a.mp4"), 4);
  writeFileSync(join(folder, name), text);
  await expect(decode(join(folder, name))).rejects.toThrow("is not an MP4");
});

test.each([
  ["a.mp4", "", (file) => file.subarray(0, file.length / 2)],
  ["a.mp4", "-movflags faststart", (file) => file.subarray(0, file.length * 0.8)],
  ["a.mkv", "", (file) => file.subarray(0, file.length * 0.8)],
  ["a.mp4", "", (file) => file.fill(0x5a, 1500, 2500)],
  ["a.mp4", "", () => ""],
])("a damaged %s is refused (%#)", async (name, options, damage) => {
  const path = numberedClip(scratch(name), 100, options);
  writeFileSync(path, damage(readFileSync(path)));
  await expect(decode(path)).rejects.toMatchObject({
    code: "INPUT_NOT_A_VIDEO",
    message: expect.stringContaining("damaged"),
  });
});

test("sound alone, or a folder, is not a video", async () => {
  const path = scratch("a.mp4");
  ffmpeg(["-f", "lavfi", "-i", "sine=d=0.2", path]);
  await expect(decode(path)).rejects.toThrow("has no picture track");
  await expect(decode(scratchFolder())).rejects.toThrow("is not a file");
});

test("a recorded path to ffprobe that is gone is named", async () => {
  vi.stubEnv("DS_VISION_FFPROBE", scratch("ffprobe"));
  await expect(decode(numberedClip(scratch("a.mp4"), 2))).rejects.toMatchObject({
    code: "FFMPEG_NOT_FOUND",
    message: expect.stringContaining("DS_VISION_FFPROBE"),
  });
});

test("the signal ends decoding", async () => {
  const video = await indexVideo(numberedClip(scratch("a.mp4"), 320, "-g 50"), signal);
  const stop = new AbortController();
  let seen = 0;
  const reading = async () => {
    for await (const _ of decodeFrames(video, [...video.pts.keys()], stop.signal)) {
      seen++;
      stop.abort(new Error("stopped"));
    }
  };
  await expect(reading()).rejects.toThrow("stopped");
  expect(seen).toBeLessThan(100);
});

async function plannedFrames(input) {
  const result = await scriptedEngine(() => "").call({
    action: "video",
    input,
    objective: "What?",
    sampling: "1.5s",
  });
  return result.frame_manifest.frames.map(({ source }) => sharp(source));
}

test.each([
  ["H.264", "mkv", "-c:v libx264 -x264-params repeat-headers=1"],
  ["VP8", "webm", "-c:v libvpx"],
])("a window that is resized in %s gives each frame whole", async (_, extension, codec) => {
  const parts = ["160x120", "320x100"].map((size) => {
    const path = scratch(`part.${extension}`);
    ffmpeg([
      ...`-f lavfi -i testsrc=s=${size}:r=10:d=2 -pix_fmt yuv420p ${codec}`.split(" "),
      path,
    ]);
    return `file '${path}'\n`;
  });
  const [list, joined] = [scratch("list.txt"), scratch(`joined.${extension}`)];
  writeFileSync(list, parts.join(""));
  ffmpeg(["-f", "concat", "-safe", "0", "-i", list, "-c", "copy", joined]);
  const sizes = await Promise.all((await plannedFrames(joined)).map((frame) => frame.metadata()));
  expect(sizes.map(({ width, height }) => `${width}x${height}`).join()).toBe(
    "160x120,160x120,320x100,320x100",
  );
});

test.each([
  ["clear.mov", "qtrle"],
  ["clear.webm", "libvpx-vp9 -pix_fmt yuva420p -lossless 1"],
])("black artwork on a transparent ground stays visible in %s", async (name, codec) => {
  const path = scratch(name);
  const art = Buffer.alloc(64 * 48 * 4).fill(Buffer.from([0, 0, 0, 255]), 0, 64 * 20 * 4);
  ffmpeg([...`-f rawvideo -pix_fmt rgba -s 64x48 -i - -c:v ${codec}`.split(" "), path], art);
  const [frame] = await plannedFrames(path);
  const pixels = await frame.raw().toBuffer();
  expect([pixels[0] < 20, pixels.at(-1)]).toEqual([true, 128]);
});
