import { availableParallelism } from "node:os";
import type { Readable } from "node:stream";
import { VisionError } from "../../../shared/errors.ts";
import type { Raster } from "../pixels/raster.ts";
import { inputArguments, start, type Running } from "./ffmpeg.ts";
import { damaged, type VideoIndex } from "./video-index.ts";

/** Starting ffmpeg again costs about as much as decoding this many frames. */
const seekCost = 90;

/** The decoder gave no picture for a frame in the index, so those yielded may be misnamed. */
export class MissingFrame extends VisionError {
  constructor(path: string) {
    super("INPUT_NOT_A_VIDEO", damaged(path, "a frame that it lists has no picture").message);
  }
}

/** The picture changes size within a pass, which stretches every frame to one size. */
export class ChangingSize extends Error {}

/** Frames that one ffmpeg process decodes, by index. */
type Pass = number[];

/** Decodes the frames with these ascending indexes, upright, and yields them in that order. */
export async function* decodeFrames(
  video: VideoIndex,
  indexes: number[],
  signal: AbortSignal,
): AsyncGenerator<{ index: number; raster: Raster }> {
  const done = new AbortController();
  const either = AbortSignal.any([signal, done.signal]);
  const passes = groupIntoPasses(video, indexes);
  // A pass that starts early stalls on its first picture until that is read, which bounds memory.
  const ahead = Math.min(availableParallelism(), 4);
  const running: Running[] = [];
  try {
    for (const [place, pass] of passes.entries()) {
      for (const next of passes.slice(running.length, place + ahead + 1)) {
        running.push(start("ffmpeg", passArguments(video, next), either));
      }
      const { output, ended } = running[place]!;
      let count = 0;
      for await (const raster of readPictures(output)) yield { index: pass[count++]!, raster };
      const { ok, log } = await ended;
      signal.throwIfAborted();
      // A decoder paints over some damage, and then the picture is not one of the video's.
      if (!ok || /error while decoding/i.test(log))
        throw damaged(video.path, log.replace(sizeLines, ""));
      if (pass.length > 1 && new Set(log.match(/\d+\.0{6}$/gm)).size > 1) throw new ChangingSize();
      if (count < pass.length) throw new MissingFrame(video.path);
    }
  } finally {
    done.abort();
    for (const { output } of running) output.destroy();
    await Promise.all(running.map(({ ended }) => ended));
  }
}

/** A new pass begins where a seek skips more decoding than it costs. */
export function groupIntoPasses(video: VideoIndex, indexes: number[]): Pass[] {
  const passes: Pass[] = [];
  for (const index of indexes) {
    const pass = passes.at(-1);
    const keyframe = video.keyframes.findLast(({ pts }) => pts <= video.pts[index]!);
    const worthSeeking =
      pass && keyframe && keyframe.pts > (video.pts[pass.at(-1)! + seekCost] ?? Infinity);
    if (pass && !worthSeeking && !video.changesSize) pass.push(index);
    else passes.push([index]);
  }
  return passes;
}

/** Writes the size to the log, as one number, each time that the filters are set up for one. */
const logSize = "print(iw*65536+ih,16)";
const sizeLines = /^.*\d\.0{6}\r?\n(?:\s*Last message repeated.*\n)?/gm;

/** Both light and dark artwork show on it. */
export const onGrey =
  "format=rgba,split[a][b];[a]lutrgb=r=128:g=128:b=128:a=255[c];[c][b]overlay=format=rgb";

function passArguments(video: VideoIndex, pass: Pass): string[] {
  const times = pass.map((index) => video.pts[index]!);
  // Frames are picked by their exact timestamp, so a seek that lands early costs only time.
  const filters = [
    `trim=end_pts=${times.at(-1)! + 1}`,
    `select='${isOneOf(times)}*not(eq(pts,prev_selected_pts))'`,
    `scale='round(iw*sar)+0*${logSize}':ih`,
    ...(video.hasAlpha ? [onGrey] : []),
  ];
  return [
    sourceArguments(video, times[0]!),
    ["-vf", filters.join(","), "-frames:v", String(times.length)],
    [video.syncOption, "passthrough", ...(video.changesSize ? ["-noautoscale"] : [])],
    ["-pix_fmt", "rgb24", "-c:v", "ppm", "-threads", "1", "-f", "image2pipe", "pipe:1"],
  ].flat();
}

/** Opens the picture track, on its own clock, at a keyframe no later than `time`. */
export function sourceArguments(video: VideoIndex, time: number): string[] {
  return [
    ["-nostdin", "-xerror", "-copyts", ...seekArguments(video, time)],
    video.decoder ? ["-c:v", video.decoder] : [],
    [...inputArguments(video.path), "-map", "0:V:0"],
  ].flat();
}

function seekArguments({ keyframes, secondsPerTick }: VideoIndex, time: number): string[] {
  const place = keyframes.findLastIndex(({ pts }) => pts <= time);
  if (place < 1) return [];
  // In Matroska ffmpeg aims 0.13 s early, and would land a whole group of frames before the keyframe.
  const after = keyframes[place]!.pts * secondsPerTick + 0.2;
  const beforeNext = ((keyframes[place + 1]?.dts ?? Infinity) - 1) * secondsPerTick;
  return [
    "-noaccurate_seek",
    "-seek_timestamp",
    "1",
    "-ss",
    Math.min(after, beforeNext).toFixed(6),
  ];
}

/** Nested by halves, because ffmpeg refuses an expression that is a hundred terms deep. */
function isOneOf(times: number[]): string {
  if (times.length === 1) return `eq(pts,${times[0]})`;
  const half = times.length >> 1;
  return `(${isOneOf(times.slice(0, half))}+${isOneOf(times.slice(half))})`;
}

/** Splits a stream of PPM pictures. Each states its own size, which can change within a video. */
async function* readPictures(output: Readable): AsyncGenerator<Raster> {
  let header = "";
  let picture: Raster | undefined;
  let filled = 0;
  for await (let chunk of output as AsyncIterable<Buffer>) {
    while (chunk.length > 0) {
      if (picture) {
        const copied = chunk.copy(picture.data, filled);
        chunk = chunk.subarray(copied);
        filled += copied;
        if (filled < picture.data.length) continue;
        yield picture;
        [header, picture, filled] = ["", undefined, 0];
      } else {
        header += chunk.toString("latin1", 0, 1);
        chunk = chunk.subarray(1);
        const [width, height] = /^P6\n(\d+) (\d+)\n255\n$/.exec(header)?.slice(1).map(Number) ?? [];
        if (width && height)
          picture = { width, height, data: Buffer.allocUnsafe(width * height * 3) };
      }
    }
  }
}
