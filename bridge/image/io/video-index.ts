import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";
import { complaint, inputArguments, start } from "./ffmpeg.ts";

/** A day at 60 frames a second. */
const maxFrames = 5_200_000;
const maxPixels = 8192 * 4320;

/** Every frame of a video's picture track. Times are in the track's own ticks. */
export interface VideoIndex {
  path: string;
  secondsPerTick: number;
  /** Ascending, so a frame's place here is its index. */
  pts: number[];
  /** When the last frame stops showing. */
  end: number;
  /** The frames at which decoding can begin, ascending. */
  keyframes: { pts: number; dts: number }[];
  /** ffmpeg 5.1 renamed the option that stops it from repeating and dropping frames. */
  syncOption: "-fps_mode" | "-vsync";
  hasAlpha: boolean;
  /** WebM keeps opacity beside the picture, where only libvpx reads it. */
  decoder?: string;
  /** Known only from decoding. Each frame then needs a pass of its own. */
  changesSize?: boolean;
}

const header = z.object({
  streams: z.array(
    z.object({
      codec_name: z.string().optional(),
      pix_fmt: z.string().default(""),
      width: z.int(),
      height: z.int(),
      time_base: z.string(),
      tags: z.record(z.string(), z.string()).default({}),
    }),
  ),
  format: z.object({ format_name: z.string() }),
  library_versions: z.array(z.object({ name: z.string(), version: z.int() })),
});

const alphaDecoders: Record<string, string> = { vp8: "libvpx", vp9: "libvpx-vp9" };

/** ffprobe succeeds on a file that is cut short or has holes, and only says so in its log. */
const damage = /partial file|ended prematurely|EBML number|exceeds containing|Invalid NAL unit/i;

function notAVideo(path: string, reason: string): VisionError {
  return new VisionError("INPUT_NOT_A_VIDEO", `${basename(path)} ${reason}.`);
}

export function damaged(path: string, log: string): VisionError {
  return notAVideo(path, `is damaged or cannot be decoded (${complaint(log)})`);
}

/** Lists the frames from the container's packets, without decoding them. */
export async function indexVideo(path: string, signal: AbortSignal): Promise<VideoIndex> {
  // ffprobe would wait for ever on a pipe or a terminal.
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw notAVideo(path, "is not a file");
  const { codec, seekable, ...track } = await readHeader(path, signal);
  const pts: number[] = [];
  const keyframes: VideoIndex["keyframes"] = [];
  let [last, end] = [-Infinity, 0];

  await readRows(path, "packet=pts,dts,duration,flags", signal, (row) => {
    const [time = NaN, dts, duration] = row.map((cell) => parseInt(cell));
    const flags = row[3] ?? "";
    if (Number.isNaN(time)) return;
    if (flags.includes("K")) keyframes.push({ pts: time, dts: dts || time });
    // Nothing shows before the first keyframe, and "D" marks what an edit list cuts off.
    if (time < (keyframes[0]?.pts ?? Infinity) || flags.includes("D")) return;
    pts.push(time);
    if (time > last) [last, end] = [time, time + (duration || 0)];
  });
  if (pts.length === 0) throw notAVideo(path, "has no frames");
  pts.sort((a, b) => a - b);
  const video = { path, ...track, pts, end, keyframes: seekable ? keyframes : [] };

  // VP8 can hold reference pictures that are never shown, as packets that take up no time.
  const instant = (time: number, at: number) =>
    at > 0 && (time - pts[at - 1]!) * track.secondsPerTick < 0.002;
  return codec === "vp8" && pts.some(instant) ? indexByDecoding(video, signal) : video;
}

/** The slow, sure index, with no seeking, for a track whose packets are not one a picture. */
export async function indexByDecoding(video: VideoIndex, signal: AbortSignal): Promise<VideoIndex> {
  const pts: number[] = [];
  await readRows(video.path, "frame=best_effort_timestamp", signal, ([time = ""]) => {
    if (/^-?\d+$/.test(time)) pts.push(Number(time));
  });
  if (pts.length === 0) throw notAVideo(video.path, "has no frame that can be decoded");
  return { ...video, pts: pts.sort((a, b) => a - b), keyframes: [] };
}

async function readHeader(path: string, signal: AbortSignal) {
  const entries =
    "stream=codec_name,pix_fmt,width,height,time_base:stream_tags=alpha_mode:format=format_name:library_version=name,version";
  const { output, ended } = probe(path, entries, "json", signal);
  const parsed = header.safeParse(await json(output).catch(() => undefined));
  const { ok, log } = await ended;
  signal.throwIfAborted();
  if (/not on whitelist/.test(log))
    throw notAVideo(path, "is not an MP4, WebM, MOV, MKV or GIF file");
  if (!ok || !parsed.success)
    throw notAVideo(path, `is damaged or is not a video (${complaint(log)})`);

  const { streams, format, library_versions } = parsed.data;
  if (!streams[0]) throw notAVideo(path, "has no picture track");
  const { codec_name, pix_fmt, width, height, time_base, tags } = streams[0];
  if (width * height > maxPixels) throw tooLarge(path, `has frames of ${width}×${height} pixels`);
  const [numerator = 1, denominator = 1] = time_base.split("/").map(Number);
  const library = library_versions.find(({ name }) => name === "libavformat");
  const renamed = !library || library.version >= ((59 << 16) | (27 << 8));
  const decoder = Object.values(tags).includes("1") ? alphaDecoders[codec_name ?? ""] : undefined;
  return {
    codec: codec_name,
    decoder,
    hasAlpha: decoder !== undefined || /^(?:argb|abgr|rgba|bgra|yuva|gbrap|ya\d)/.test(pix_fmt),
    secondsPerTick: numerator / denominator,
    // Each frame of a GIF is painted over those before it.
    seekable: format.format_name !== "gif",
    syncOption: renamed ? ("-fps_mode" as const) : ("-vsync" as const),
  };
}

async function readRows(
  path: string,
  entries: string,
  signal: AbortSignal,
  onRow: (row: string[]) => void,
) {
  const { output, ended } = probe(path, entries, "csv=p=0", signal);
  let rows = 0;
  for await (const line of createInterface({ input: output })) {
    if (line === "") continue;
    onRow(line.split(","));
    if (++rows <= maxFrames) continue;
    output.destroy();
    throw tooLarge(path, `has more than ${maxFrames} frames`);
  }
  const { ok, log } = await ended;
  signal.throwIfAborted();
  const fault = log.split("\n").find((line) => damage.test(line));
  if (!ok || fault) throw damaged(path, fault ?? log);
}

/** `V` is a moving picture track, so a song's cover art does not count. */
function probe(path: string, entries: string, format: string, signal: AbortSignal) {
  const query = ["-select_streams", "V:0", "-show_entries", entries, "-of", format];
  return start("ffprobe", [...query, ...inputArguments(path)], signal);
}

function tooLarge(path: string, reason: string): VisionError {
  return new VisionError("INPUT_TOO_LARGE", `${basename(path)} ${reason}.`, {
    manual_action: "Cut or scale the video to at most a day and 8192×4320 pixels.",
  });
}
