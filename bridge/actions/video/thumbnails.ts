import type { Readable } from "node:stream";
import type { Thumbnail } from "../../image/pixels/motion.ts";
import { start } from "../../image/io/ffmpeg.ts";
import { MissingFrame, onGrey, sourceArguments } from "../../image/io/frames.ts";
import { damaged, type VideoIndex } from "../../image/io/video-index.ts";

/** At 1080p a cell is then 4 px, in which one changed digit still shows. */
const longestSide = 480;

/**
 * Decodes every frame from `first` to `last`, shrunk by ffmpeg: to pass whole frames on would take
 * longer than to decode them. `see` must not keep a thumbnail's bytes.
 */
export async function eachThumbnail(
  video: VideoIndex,
  [first, last]: [number, number],
  signal: AbortSignal,
  see: (thumbnail: Thumbnail, index: number) => void,
): Promise<void> {
  const even = (side: string) => `'2*ceil(${side}/2/ceil(max(iw*sar,ih)/${longestSide}))'`;
  const filters = [
    `trim=start_pts=${video.pts[first]}:end_pts=${video.pts[last]! + 1}`,
    ...(video.hasAlpha ? [onGrey] : []),
    `scale=${even("iw*sar")}:${even("ih")}:flags=area`,
  ];
  const args = [
    sourceArguments(video, video.pts[first]!),
    ["-vf", filters.join(","), video.syncOption, "passthrough"],
    ["-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe", "pipe:1"],
  ];
  const { output, ended } = start("ffmpeg", args.flat(), signal);
  let index = first;
  await readY4m(output, (thumbnail) => index++ <= last && see(thumbnail, index - 1));
  const { ok, log } = await ended;
  signal.throwIfAborted();
  if (!ok || /error while decoding/i.test(log)) throw damaged(video.path, log);
  if (index !== last + 1) throw new MissingFrame(video.path);
}

const frameMark = "FRAME\n".length;

async function readY4m(output: Readable, see: (thumbnail: Thumbnail) => unknown): Promise<void> {
  let header = "";
  let [width, height, filled] = [0, 0, 0];
  let frame: Buffer | undefined;
  for await (let chunk of output as AsyncIterable<Buffer>) {
    if (!frame) {
      const end = chunk.indexOf("\n");
      header += chunk.toString("latin1", 0, end < 0 ? chunk.length : end);
      if (end < 0) continue;
      [width = 0, height = 0] = / W(\d+) H(\d+)/.exec(header)?.slice(1).map(Number) ?? [];
      frame = Buffer.alloc(frameMark + width * height * 1.5);
      chunk = chunk.subarray(end + 1);
    }
    while (chunk.length > 0) {
      const copied = chunk.copy(frame, filled);
      chunk = chunk.subarray(copied);
      filled = (filled + copied) % frame.length;
      if (filled === 0) see({ data: frame.subarray(frameMark), width, height });
    }
  }
}
