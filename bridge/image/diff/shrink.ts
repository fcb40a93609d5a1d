import type { Raster } from "../pixels/raster.ts";

/**
 * The picture `ratio` times smaller, each pixel the mean of the area that it covers. That is how a
 * renderer anti-aliases; the kernels of an image library would ring or blur.
 */
export function shrink({ data, width, height }: Raster, ratio: number, channels = 3): Raster {
  const [across, down] = [Math.round(width / ratio), Math.max(Math.round(height / ratio), 1)];
  const small = new Uint8Array(across * down * channels);
  const line = new Float32Array(width * channels);
  for (let y = 0; y < down; y++) {
    line.fill(0);
    const [top, bottom] = [y * ratio, Math.min((y + 1) * ratio, height)];
    for (let row = Math.floor(top); row < bottom; row++) {
      const share = (Math.min(row + 1, bottom) - Math.max(row, top)) / (bottom - top);
      const start = row * line.length;
      for (let at = 0; at < line.length; at++) line[at]! += data[start + at]! * share;
    }
    for (let x = 0, to = y * across * channels; x < across; x++) {
      const [left, right] = [x * ratio, Math.min((x + 1) * ratio, width)];
      for (let channel = 0; channel < channels; channel++) {
        let sum = 0;
        for (let column = Math.floor(left); column < right; column++) {
          const share = Math.min(column + 1, right) - Math.max(column, left);
          sum += line[column * channels + channel]! * share;
        }
        small[to++] = sum / (right - left) + 0.5;
      }
    }
  }
  return { data: small, width: across, height: down };
}
