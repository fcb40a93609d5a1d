import { ffmpeg } from "./clips.ts";

/** Encoders as screen recorders set them, from mild to harsh. Each clip has several keyframes. */
export const encoders = {
  "x264, crf 23": "-c:v libx264 -preset veryfast -crf 23 -g 25",
  "x264, crf 35": "-c:v libx264 -preset veryfast -crf 35 -g 25",
  "x264, 400 kbit/s": "-c:v libx264 -preset ultrafast -b:v 400k -maxrate 400k -bufsize 800k -g 30",
  "VP8, real time": "-c:v libvpx -deadline realtime -cpu-used 8 -b:v 1M -qmin 0 -qmax 50 -g 30",
  "VP9, crf 40": "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -crf 40 -b:v 0 -g 25",
  "MPEG-4, q 12": "-c:v mpeg4 -q:v 12 -g 12",
};

/** Writes 75 frames of one picture at 25 a second. `filters` may draw on some of them. */
export function recordStill(picture: string, path: string, encoder: string, filters = "null") {
  const still = `format=yuv420p,loop=74:1,setpts=N/25/TB,${filters}`;
  ffmpeg(["-i", picture, "-vf", still, "-r", "25", ...encoder.split(" "), path]);
  return path;
}

/** A filter that paints a box in the frames from `first` to `last`. */
export function flash([x, y, width, height]: number[], color: string, first: number, last = first) {
  return `drawbox=${x}:${y}:${width}:${height}:${color}:t=fill:enable='between(n,${first},${last})'`;
}
