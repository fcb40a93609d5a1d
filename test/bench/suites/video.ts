// A page of small text with a moving, animated panel is encoded at 1080p by x264, and
// looped by stream copy to ten minutes, with a keyframe every 250 frames (x264's default) or every
// 60. A plan is timed once through MCP and once through the command line: indexing, decoding,
// comparing and saving the frames. The floor is one whole decoding pass of ffmpeg, with no output.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtCli, connectClient } from "../../e2e/rig.ts";
import { ffmpeg } from "../../actions/video/clips.ts";
import { screen } from "../../actions/video/screen.ts";
import { time, type Row } from "../row.ts";

const asked = { action: "video", objective: "What is shown?", detail: "full", wait_s: 600 };

export default async function* (): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const env = { ...process.env, DS_VISION_DATA_DIR: join(folder, "data") };
  const { client, call } = await connectClient(env.DS_VISION_DATA_DIR, folder);
  const ways = {
    MCP: (fields) => call({ ...asked, ...fields }, { timeout: 600_000 }),
    "command line": (fields) =>
      JSON.parse(
        execFileSync(
          process.execPath,
          [builtCli, "video", JSON.stringify({ ...asked, ...fields })],
          { env },
        ).toString(),
      ),
  };
  async function planned(way: keyof typeof ways, fields: object) {
    const result = await ways[way](fields);
    if (!(result.plan?.frame_count >= 50)) throw new Error(JSON.stringify(result).slice(0, 500));
  }
  const wholePass = async (input: string) => ({
    name: "one decoding pass",
    value: await time(1, () => ffmpeg(["-i", input, "-f", "null", "-"])),
  });

  try {
    for (const gop of [250, 60]) {
      const { short, long } = await recording(folder, gop);
      const floor = await wholePass(long);
      for (const way of ["MCP", "command line"] as const) {
        const value = await time(1, () => planned(way, { input: long }));
        const name = `50 frames of 10 min at 1080p, keyframe every ${gop}, ${way}`;
        yield { name, value, unit: "ms", floor, target: { atMost: 0.5 } };
      }
      if (gop !== 250) continue;
      const value = await time(1, () => planned("MCP", { input: short, sampling: "0.5s" }));
      yield {
        name: "50 frames of 25 s at 1080p, MCP",
        value,
        unit: "ms",
        floor: await wholePass(short),
      };
    }

    const [damaged, sound] = [join(folder, "damaged.mp4"), join(folder, "sound.mp4")];
    writeFileSync(damaged, readFileSync(join(folder, "long.mp4")).subarray(0, 5_000_000));
    ffmpeg(["-f", "lavfi", "-i", "sine=d=60", sound]);
    const refusals = {
      "a damaged file": { input: damaged },
      "an audio-only file": { input: sound },
      "duration_ms 1e15": { duration_ms: 1e15 },
    };
    for (const [name, fields] of Object.entries(refusals)) {
      const value = await time(3, async () => {
        if (!(await ways.MCP(fields)).error) throw new Error(`${name} was not refused`);
      });
      yield { name: `refusing ${name}, MCP`, value, unit: "ms", target: { atMost: 1000 } };
    }
  } finally {
    await client.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function recording(folder: string, gop: number) {
  // Several keyframes to a loop, or neighbouring samples would be the same and need no saving.
  const frames = gop === 250 ? 750 : 300;
  const [short, long] = [join(folder, "short.mp4"), join(folder, "long.mp4")];
  const page =
    "-f rawvideo -pix_fmt rgb24 -s 1920x1080 -r 30 -i - -f lavfi -i testsrc2=s=480x270:r=30";
  const scene = "-filter_complex format=yuv420p,loop=-1:1[page];[page][1]overlay=100+n:300";
  ffmpeg(
    [...`${page} ${scene} -frames:v ${frames} -g ${gop} -preset veryfast`.split(" "), short],
    await screen(1920, 1080),
  );
  ffmpeg(["-stream_loop", String(18_000 / frames - 1), "-i", short, "-c", "copy", long]);
  return { short, long };
}
