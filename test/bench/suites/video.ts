// A page of small text is encoded at 1080p by x264, with a keyframe every 250 frames, and looped by
// stream copy to two minutes. One clip is still but for a flicker of one frame in each loop; in the
// other an animated panel moves all the time. The scan is timed alone, and as part of a whole plan
// through MCP, which also indexes the file and decodes, compares and saves the chosen frames. The
// floor is one decoding pass of ffmpeg, with no output. The still clips are Bulma pages, on which
// the scan was not tuned, each through six encoders, once plain and once with a flicker.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scanVideo } from "../../../bridge/actions/video/events.ts";
import { indexVideo } from "../../../bridge/image/io/video-index.ts";
import { ffmpeg } from "../../actions/video/clips.ts";
import { encoders, flash, recordStill } from "../../actions/video/recordings.ts";
import { screen } from "../../actions/video/screen.ts";
import { launchChromium } from "../../chromium.ts";
import { connectClient } from "../../e2e/rig.ts";
import { frameworkPage } from "../../image/diff/pages.ts";
import { seeded } from "../../pages/random.ts";
import { time, type Row } from "../row.ts";

const asked = { action: "video", objective: "What is shown?", detail: "full", wait_s: 600 };
const scenes = {
  "with a flicker": `[page]${flash([800, 400, 120, 40], "red", 100)};[1]nullsink`,
  "always moving": "[page][1]overlay=100+n:300",
};

export default async function* (): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const { client, call } = await connectClient(join(folder, "data"), folder);
  const plan = (fields) => call({ ...asked, ...fields }, { timeout: 600_000 });

  try {
    yield* stillClips(folder);
    for (const [name, scene] of Object.entries(scenes)) {
      const input = await recording(folder, scene);
      const pass = await time(1, () => ffmpeg(["-i", input, "-f", "null", "-"]));
      const beside = { unit: "ms", floor: { name: "one decoding pass", value: pass } };
      const value = await time(1, () => scan(input));
      yield { name: `scan of 2 min, ${name}`, value, ...beside, target: { atMost: 1.3 } };
      const whole = await time(1, async () => {
        if (!((await plan({ input })).event_count > 0)) throw new Error("The plan has no events");
      });
      yield { name: `plan of 2 min, ${name}, MCP`, value: whole, ...beside };
    }

    const [damaged, sound] = [join(folder, "damaged.mp4"), join(folder, "sound.mp4")];
    writeFileSync(damaged, readFileSync(join(folder, "long.mp4")).subarray(0, 500_000));
    ffmpeg(["-f", "lavfi", "-i", "sine=d=60", sound]);
    const refusals = {
      "a damaged file": { input: damaged },
      "an audio-only file": { input: sound },
      "duration_ms 1e15": { duration_ms: 1e15 },
    };
    for (const [name, fields] of Object.entries(refusals)) {
      const value = await time(3, async () => {
        if (!(await plan(fields)).error) throw new Error(`${name} was not refused`);
      });
      yield { name: `refusing ${name}, MCP`, value, unit: "ms", target: { atMost: 1000 } };
    }
  } finally {
    await client.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function scan(path: string) {
  const { signal } = new AbortController();
  const video = await indexVideo(path, signal);
  return scanVideo(video, [0, video.pts.length - 1], { signal, report() {} });
}

async function* stillClips(folder: string): AsyncGenerator<Row> {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const [picture, clip] = [join(folder, "page.png"), join(folder, "clip.mkv")];
  const flicker = flash([600, 300, 40, 20], "gray", 41);
  let [clips, events, flickers] = [0, 0, 0];
  for (const seed of [1000, 1001]) {
    await page.setContent(frameworkPage("bulma", seeded(seed)).html);
    await page.screenshot({ path: picture });
    for (const encoder of Object.values(encoders)) {
      clips++;
      events += (await scan(recordStill(picture, clip, encoder))).length;
      const found = await scan(recordStill(picture, clip, encoder, flicker));
      flickers += +found.some(({ steps }) => steps[0]!.index === 41);
    }
  }
  await browser.close();
  yield { name: `${clips} still clips`, value: events, unit: "events", target: { atMost: 0 } };
  const name = "a flicker of 40×20 px for one frame, found";
  yield { name, value: flickers, unit: `of ${clips}`, target: { atLeast: clips } };
}

async function recording(folder: string, scene: string): Promise<string> {
  const [short, long] = [join(folder, "short.mp4"), join(folder, "long.mp4")];
  const page =
    "-f rawvideo -pix_fmt rgb24 -s 1920x1080 -r 30 -i - -f lavfi -i testsrc2=s=480x270:r=30:d=15";
  const graph = `-filter_complex format=yuv420p,loop=-1:1[page];${scene}`;
  ffmpeg(
    [...`${page} ${graph} -frames:v 450 -g 250 -preset veryfast`.split(" "), short],
    await screen(1920, 1080),
  );
  ffmpeg(["-stream_loop", "7", "-i", short, "-c", "copy", long]);
  return long;
}
