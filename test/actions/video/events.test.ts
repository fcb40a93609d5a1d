import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { chooseAtChanges } from "../../../bridge/actions/video/choose.ts";
import { scriptedEngine } from "../../scripted-engine.ts";
import { encoders, flash, recordStill } from "./recordings.ts";
import { screen } from "./screen.ts";

const page = await screen(512, 288);

async function planOf(encoder, filters?, fields = {}) {
  const { cwd, call } = scriptedEngine(() => expect.unreachable("a plan sends nothing"));
  const picture = join(cwd, "page.png");
  await sharp(page, { raw: { width: 512, height: 288, channels: 3 } }).toFile(picture);
  const input = recordStill(picture, join(cwd, "clip.mkv"), encoders[encoder], filters);
  const plan = await call({ action: "video", objective: "What?", input, ...fields });
  return { ...plan, frames: plan.frame_manifest.frames.map((frame) => frame.frame_index) };
}

const near = (box) => box.map((edge) => expect.toSatisfy((at) => Math.abs(at - edge) <= 6));

test.each(["x264, crf 35", "VP8, real time"])(
  "a still page in %s has no event, and is one upload",
  async (encoder) => {
    expect(await planOf(encoder)).toMatchObject({ events: [], frames: [0] });
  },
);

test("a flicker of one frame is an event, and that frame is sampled", async () => {
  const flicker = flash([200, 120, 160, 80], "white", 41);
  const { events, frames } = await planOf("x264, crf 23", flicker);
  expect(events).toEqual([
    { start_seconds: 1.64, end_seconds: 1.68, box_px: near([200, 126, 360, 200]) },
  ]);
  expect(frames).toEqual([0, 41, 42]);

  const fixed = await planOf("x264, crf 23", flicker, { sampling: "1s" });
  expect(fixed.events).toEqual(events);
  expect(fixed.frames).not.toContain(41);
  const before = await planOf("x264, crf 23", flicker, { segment: { end_ms: 1500 } });
  expect(before.events).toEqual([]);
});

test("a flicker is seen beside something that never rests, and over it", async () => {
  const blinking = "drawbox=20:20:16:16:red:t=fill:enable='mod(n,2)'";
  const flashes = [flash([400, 20, 40, 30], "blue", 20), flash([0, 0, 512, 288], "white", 55)];
  const { events, frames } = await planOf("x264, crf 23", [blinking, ...flashes].join());
  expect(events.map((event) => event.start_seconds)).toEqual([0.04, 0.8, 2.2]);
  expect(frames).toEqual(expect.arrayContaining([20, 55]));
});

test("with more events than frames to show them, the largest are shown and that is said", () => {
  const video = { pts: [...Array(3000).keys()] };
  const events = Array.from({ length: 90 }, (_, at) => ({
    steps: [{ index: 10 + at * 30, cells: at === 80 ? 900 : 4 }],
  }));
  const { indexes, isWhole } = chooseAtChanges(video, [0, 1500, 2999], events);
  expect([indexes.length, isWhole, indexes.includes(2410)]).toEqual([51, false, true]);
});
