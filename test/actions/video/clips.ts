import { execFileSync } from "node:child_process";

export function ffmpeg(args, input?) {
  return execFileSync("ffmpeg", ["-v", "error", "-y", ...args], { input, maxBuffer: 2 ** 30 });
}

const [width, height, bits] = [160, 96, 10];

/**
 * Writes a clip at 25 frames a second in which each frame shows its own number, as a row of black
 * and white bars across the top half. `options` are ffmpeg's output options.
 */
export function numberedClip(path, frames, options = "") {
  const pixels = Buffer.alloc(width * height * frames, 128);
  for (let frame = 0; frame < frames; frame++) {
    for (let at = 0; at < (width * height) / 2; at++) {
      const bit = Math.floor(((at % width) * bits) / width);
      pixels[frame * width * height + at] = (frame >> bit) & 1 ? 255 : 0;
    }
  }
  const raw = `-f rawvideo -pix_fmt gray -s ${width}x${height} -r 25 -i -`;
  const format = path.endsWith(".gif") ? "" : "-pix_fmt yuv420p";
  ffmpeg([...`${raw} ${format} ${options}`.trim().split(/ +/), `file:${path}`], pixels);
  return path;
}

/** The number drawn in a frame of a numbered clip. */
export function numberIn({ data, width, height }) {
  let number = 0;
  for (let bit = 0; bit < bits; bit++) {
    const x = Math.floor(((bit + 0.5) * width) / bits);
    if (data[(Math.floor(height / 4) * width + x) * 3] > 128) number |= 1 << bit;
  }
  return number;
}

/** The time of each frame in seconds, as a whole decoding pass finds it. */
export function decodedTimes(path) {
  const query =
    "-v error -select_streams v:0 -show_entries frame=best_effort_timestamp_time -of json";
  const { frames } = JSON.parse(execFileSync("ffprobe", [...query.split(" "), path]).toString());
  return frames.map((frame) => Number(frame.best_effort_timestamp_time));
}
