import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import type { Sharp } from "sharp";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import { newId } from "../../store/collection.ts";
import { runFolder } from "../../store/files.ts";
import { jpegSettings } from "./encode.ts";
import { resolveOutputPath } from "./paths.ts";
import { openImage } from "./sharp.ts";
import type { Source } from "./source.ts";

export interface Destination {
  /** The file or folder that the caller named, if any. */
  out?: string;
  /** Begins the name of a file that the caller did not name, such as "crop". */
  stem: string;
  /** These are never replaced, even when named. */
  inputs: Source[];
}

/** A job's context, or a call's, which has no id. */
interface Place {
  cwd: string;
  dataDir: string;
  id?: string;
}

const toJpeg = (image: Sharp) => image.jpeg(jpegSettings);
const conversions: Record<string, (image: Sharp) => Sharp> = {
  ".jpg": toJpeg,
  ".jpeg": toJpeg,
  ".webp": (image) => image.webp({ lossless: true, effort: 1 }),
};

/** Writes a PNG, converted if `out` names another format, and returns the absolute path. */
export async function writePicture(png: Buffer, to: Destination, place: Place): Promise<string> {
  try {
    if (!to.out) {
      return await writeNew(png, await runFolder(place.dataDir, place.id ?? newId("run")), to.stem);
    }
    const path = resolveOutputPath(to.out, place.cwd);
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory() || /[\\/]$/.test(to.out)) return await writeNew(png, path, to.stem);
    if (existing && !existing.isFile()) throw new Error(`${path} is not a regular file`);
    if (await isInput(path, to.inputs)) throw new Error(`${path} is one of the inputs`);
    await replace(path, await convert(png, path));
    return path;
  } catch (error) {
    throw new VisionError("OUTPUT_NOT_WRITTEN", `No picture was written: ${messageOf(error)}.`);
  }
}

async function writeNew(png: Buffer, folder: string, stem: string): Promise<string> {
  const path = join(folder, `${stem}-${randomUUID().slice(0, 8)}.png`);
  await mkdir(folder, { recursive: true });
  await writeFile(path, png, { flag: "wx" });
  return path;
}

/** Compares files, not names, which links and case-blind disks can disguise. */
async function isInput(path: string, inputs: Source[]): Promise<boolean> {
  const identify = (file: string) =>
    stat(file, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => file,
    );
  const files = await Promise.all(inputs.flatMap((input) => input.path ?? []).map(identify));
  return files.includes(await identify(path));
}

async function convert(png: Buffer, path: string): Promise<Buffer> {
  const extension = extname(path).toLowerCase();
  if (extension === ".png") return png;
  const conversion = conversions[extension];
  if (!conversion) throw new Error(`${path} does not end in .png, .jpg or .webp`);
  return conversion(await openImage(png)).toBuffer();
}

/** Renaming replaces the name itself, and never the file that a link of that name leads to. */
async function replace(path: string, bytes: Buffer): Promise<void> {
  const draft = await writeNew(bytes, dirname(path), ".draft");
  await rename(draft, path).finally(() => rm(draft, { force: true }));
}
