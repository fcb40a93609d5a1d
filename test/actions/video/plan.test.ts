import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { afterEach, expect, test, vi } from "vitest";
import { chooseFrames } from "../../../bridge/actions/video/choose.ts";
import { scriptedEngine } from "../../scripted-engine.ts";
import { ffmpeg, numberedClip, numberIn } from "./clips.ts";
import { counter, screen } from "./screen.ts";

function planner() {
  const engine = scriptedEngine(() => expect.unreachable("a plan sends nothing"));
  const plan = (fields) =>
    engine.call({ action: "video", objective: "What is shown?", detail: "full", ...fields });
  return { ...engine, plan };
}
const manifestAt = (times, fields = {}) => ({
  frames: times.map((capture_pts_seconds, frame_index) => ({ frame_index, capture_pts_seconds })),
  ...fields,
});
const planned = ({ plan }) =>
  plan.windows.map(({ frames }) => frames.map((frame) => frame.frame_index));

afterEach(() => vi.unstubAllEnvs());

test.each([
  [{ duration_ms: 3000 }, [0, 1.5, 3]],
  [{ duration_ms: 1 }, [0, 0.001]],
  [{ duration_ms: 350, sampling: "0.1s" }, [0, 0.1, 0.2, 0.3, 0.35]],
  [
    { duration_ms: 9000, sampling: "0.5s", segment: { start_ms: 8200, end_ms: 99_000 } },
    [8.2, 8.7, 9],
  ],
])("%j is sampled at %j", async (fields, times) => {
  expect((await planner().plan(fields)).target_capture_pts_seconds).toEqual(times);
});

test("auto is a fiftieth of the duration, rounded up to 100 ms", async () => {
  expect(await planner().plan({ duration_ms: 600_001 })).toMatchObject({
    sampling_interval_ms: 12_100,
  });
});

test.each([
  [{ duration_ms: 1e15 }, "duration_ms"],
  [{ duration_ms: -5 }, "duration_ms"],
  [{ duration_ms: 80_000_000, sampling: "0.1s" }, "sampling"],
  [{ duration_ms: 4000, segment: { start_ms: 3000, end_ms: 2000 } }, "segment"],
  [{ duration_ms: 4000, segment: { start_ms: 5000 } }, "from 0 to 4000 ms"],
  [{ manifest: manifestAt([0, 4]), segment: { start_ms: 1000, end_ms: 2000 } }, "no frame"],
  [{ manifest: manifestAt([0, 4], { duration_ms: 3999 }) }, "frames[1].capture_pts_seconds"],
  [{ manifest: manifestAt([0, 1e300]) }, "capture_pts_seconds"],
  [{ manifest: { frames: [...manifestAt([0]).frames, ...manifestAt([1]).frames] } }, "used twice"],
  [{ manifest: manifestAt([]) }, "frames"],
])("%j is refused, naming %s", async (fields, named) => {
  const { error } = await planner().plan(fields);
  expect(error).toMatchObject({ code: "INVALID_REQUEST", message: expect.stringContaining(named) });
});

test("a manifest is sorted by PTS, and thinned to the frame nearest each time", async () => {
  const result = await planner().plan({ manifest: manifestAt([3, 1.4, 0, 1.7, 0.2, 2.8]) });
  expect(result.frame_manifest.frames.map((frame) => frame.frame_index)).toEqual([
    2, 4, 1, 3, 5, 0,
  ]);
  expect(planned(result)).toEqual([[2, 1, 0]]);
});

test("a plan states the sends, counting the split at the route's image limit", async () => {
  const fields = { manifest: manifestAt([...Array(60).keys()]), sampling: "1s" };
  const result = await planner().plan(fields);
  expect(planned(result).map((window) => window.length)).toEqual([50, 10]);
  expect(result.plan).toMatchObject({
    batch_count: 3,
    sends: { least: 6, most: 9, most_with_corrections: 15 },
  });
  expect((await planner().plan({ ...fields, rounds: 1 })).plan.sends).toMatchObject({
    least: 3,
    most: 3,
  });
});

test("an inline frame's bytes reach neither the result nor the record", async () => {
  const { plan, dataDir } = planner();
  const frames = [
    { frame_index: 0, capture_pts_seconds: 0, source: "data:image/png;base64,SECRET" },
  ];
  const result = await plan({ manifest: { frames } });
  expect(result.plan.windows[0].frames[0].source).toBe("inline image");
  expect(readFileSync(join(dataDir, "runs", `${result.run_id}.json`), "utf8")).not.toContain(
    "SECRET",
  );
});

test("a file's frames are saved in the run's folder, under their actual PTS and index", async () => {
  const { plan, cwd, dataDir } = planner();
  numberedClip(join(cwd, "a.mp4"), 100, "-output_ts_offset 10");
  const result = await plan({ input: "a.mp4", sampling: "1.5s" });
  const { frames } = result.frame_manifest;
  expect(frames.map((frame) => [frame.frame_index, frame.capture_pts_seconds])).toEqual([
    [0, 10],
    [37, 11.48],
    [75, 13],
    [99, 13.96],
  ]);
  for (const { source, frame_index } of frames) {
    const { data, info } = await sharp(source).raw().toBuffer({ resolveWithObject: true });
    expect(numberIn({ data, ...info })).toBe(frame_index);
    expect(source).toBe(join(dataDir, "files", result.run_id, `frame_${frame_index}.png`));
  }
  expect(planned(await plan({ frame_manifest: result.frame_manifest, sampling: "0.1s" }))).toEqual(
    planned(result),
  );
});

async function slides(path, extras) {
  const pictures = await Promise.all(extras.map((extra) => screen(256, 160, extra)));
  const input = "-f rawvideo -pix_fmt rgb24 -s 256x160 -r 1 -i - -vf format=yuv420p,fps=20 -crf 12";
  ffmpeg([...input.split(" "), path], Buffer.concat(pictures));
}

test("unchanged frames are left out, and a change names the segment that holds it", async () => {
  const { plan, cwd } = planner();
  await slides(
    join(cwd, "a.mp4"),
    [8, 8, 8, 9, 9].map((digit) => counter(digit)),
  );
  const result = await plan({ inputs: ["a.mp4"], sampling: "1s" });
  expect(planned(result)).toEqual([[0, 60]]);
  expect(result.same_frames.map((same) => [same.frame_index, same.measured_same_as_frame])).toEqual(
    [
      [20, 0],
      [40, 0],
      [80, 60],
      [99, 60],
    ],
  );
  expect(result.changes).toMatchObject([
    { frame_index: 60, segment: { start_ms: 2000, end_ms: 3000 } },
  ]);

  const closer = await plan({
    input: "a.mp4",
    sampling: "0.1s",
    segment: result.changes[0].segment,
  });
  expect(closer.changes).toMatchObject([{ segment: { start_ms: 2900, end_ms: 3000 } }]);
});

test("a fade in steps too small to see is not one long run of the same frame", async () => {
  const { plan, cwd } = planner();
  const panel = (level) => `<rect width="256" height="72" fill="rgb(${level},${level},${level})"/>`;
  await slides(
    join(cwd, "a.mp4"),
    Array.from({ length: 12 }, (_, step) => panel(100 + 2 * step)),
  );
  const result = await plan({ input: "a.mp4", sampling: "1s" });
  expect(result.same_frames.length).toBeGreaterThan(5);
  expect(result.changes.length).toBeGreaterThanOrEqual(2);
});

test("only coarse sampling moves to a keyframe, and never the first or last frame", () => {
  const pts = [...Array(15_000).keys()];
  const keyframes = pts.filter((at) => at % 250 === 0).map((at) => ({ pts: at, dts: at }));
  const video = { pts, keyframes, end: 15_000, secondsPerTick: 1 / 25 };
  const { indexes } = chooseFrames(video, { sampling: "auto" });
  expect([...indexes.slice(0, 5), indexes.at(-1)]).toEqual([0, 250, 600, 900, 1250, 14_999]);
  const segment = { start_ms: 8240, end_ms: 11_240 };
  expect(chooseFrames(video, { sampling: "1.5s", segment }).indexes).toEqual([206, 243, 281]);
});

test("a frame that a seek cannot reach is found by decoding from the start", async () => {
  const { plan, cwd } = planner();
  // With intra refresh, a frame marked as a keyframe has no picture until the refresh has passed.
  const source = "-f lavfi -i testsrc2=s=160x96:d=8 -x264-params intra-refresh=1:keyint=50";
  ffmpeg([...source.split(" "), join(cwd, "a.mp4")]);
  const result = await plan({ input: "a.mp4", segment: { start_ms: 4000, end_ms: 4040 } });
  const { source: path, frame_index } = result.frame_manifest.frames[0];
  const whole = "-vf select=eq(n\\,100) -frames:v 1 -pix_fmt rgb24 -f rawvideo -".split(" ");
  expect(frame_index).toBe(100);
  expect(
    (await sharp(path).raw().toBuffer()).equals(ffmpeg(["-i", join(cwd, "a.mp4"), ...whole])),
  ).toBe(true);
});

test("without ffmpeg a file says how to install it, and a manifest still works", async () => {
  const { plan, cwd } = planner();
  numberedClip(join(cwd, "a.mp4"), 2);
  vi.stubEnv("PATH", cwd);
  const { error } = await plan({ input: "a.mp4" });
  expect(error).toMatchObject({
    code: "FFMPEG_NOT_FOUND",
    manual_action: expect.stringContaining("install ffmpeg"),
  });
  expect(await plan({ manifest: manifestAt([0]) })).toMatchObject({ status: "planned" });
});

test("a missing file asks for a video, not an image", async () => {
  const { error } = await planner().plan({ input: "gone.mp4" });
  expect(error).toMatchObject({
    code: "INPUT_NOT_FOUND",
    manual_action: expect.stringContaining("video"),
  });
});
