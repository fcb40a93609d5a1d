import { openImage } from "./io/sharp.ts";
import { channelsOf, distance, fromHex, type Rgb } from "./pixels/color.ts";
import type { CutOut } from "./pixels/cut-out.ts";
import type { Swatch } from "./pixels/palette.ts";

/** Edges are placed within a pixel by their anti-aliasing, which the tracer sees only enlarged. */
const [workingSide, mostEnlargement] = [768, 8];

/** Traces a picture as filled paths, in the colours of `inks` if those are all that it has. */
export async function traceSvg(picture: CutOut, inks: Swatch[] | undefined, signal: AbortSignal) {
  const { width, height } = picture;
  const times = Math.max(1, Math.min(mostEnlargement, (workingSide / Math.max(width, height)) | 0));
  const size = { width: width * times, height: height * times };
  const enlarged = await (
    await openCutOut(picture)
  )
    .resize({ ...size, fit: "fill", kernel: "cubic" })
    .raw()
    .toBuffer();
  posterize(enlarged, inks?.map(({ hex }) => fromHex(hex)) ?? []);

  const { vectorizeRaw, ColorMode, Hierarchical, PathSimplifyMode } =
    await import("@neplex/vectorizer");
  const traced = await vectorizeRaw(enlarged, size, {
    colorMode: ColorMode.Color,
    hierarchical: Hierarchical.Stacked,
    mode: PathSimplifyMode.Spline,
    filterSpeckle: Math.max(times, 2),
    colorPrecision: inks ? 8 : 6,
    layerDifference: inks ? 1 : 16,
    cornerThreshold: 60,
    lengthThreshold: 4,
    maxIterations: 10,
    spliceThreshold: 45,
    pathPrecision: 0,
    // Any clear pixel at all is to stay clear.
    keyingThreshold: 0,
  });
  signal.throwIfAborted();
  const paths = traced.match(/<path [^>]*>/g) ?? [];
  const frame = `width="${width}" height="${height}" viewBox="0 0 ${size.width} ${size.height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${frame}>\n${paths.join("\n")}\n</svg>\n`;
  return { svg, paths: paths.length, match: await matchOf(svg, picture) };
}

export function openCutOut({ rgba, width, height }: CutOut) {
  return openImage(rgba, { raw: { width, height, channels: 4 } });
}

/** Makes each pixel clear or opaque, and the nearest of `inks` if there are any. */
function posterize(rgba: Buffer, inks: Rgb[]): void {
  for (let at = 0; at < rgba.length; at += 4) {
    const color = rgba.readUIntBE(at, 3);
    const nearer = (a: Rgb, b: Rgb) => (distance(b, color) < distance(a, color) ? b : a);
    const ink = inks.length > 0 ? inks.reduce(nearer) : color;
    rgba.set(rgba[at + 3]! < 128 ? [0, 0, 0, 0] : [...channelsOf(ink), 255], at);
  }
}

/** Draws the SVG again: the share of the pixels painted in either that come out about the same. */
async function matchOf(svg: string, { rgba }: CutOut): Promise<number> {
  const drawn = await (
    await openImage(Buffer.from(svg), { unlimited: true })
  )
    .ensureAlpha()
    .raw()
    .toBuffer();
  let [painted, alike] = [0, 0];
  for (let at = 0; at < rgba.length; at += 4) {
    const [was, is] = [rgba[at + 3]!, drawn[at + 3]!];
    if (was === 0 && is === 0) continue;
    const apart = (c: number) => (Math.abs(rgba[c]! - drawn[c]!) * Math.min(was, is)) / 255;
    painted++;
    if (Math.max(Math.abs(was - is) / 2, apart(at), apart(at + 1), apart(at + 2)) <= 48) alike++;
  }
  return painted ? alike / painted : 1;
}
