import { hash, randomUUID } from "node:crypto";
import { mkdir, realpath } from "node:fs/promises";
import { basename, join } from "node:path";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import { newId } from "../../store/collection.ts";
import { runFolder, replaceFile } from "../../store/files.ts";
import { outputId, outputs } from "../../store/outputs.ts";
import { findTarget, type Destination, type Format, type Place } from "./destination.ts";
import { jpegSettings } from "./encode.ts";
import { openImage } from "./sharp.ts";

export type { Destination };

/** Fails as `writePicture` would and writes nothing, for work that is slow or paid for. */
export async function checkDestination(to: Destination, place: Place): Promise<void> {
  await findTarget(to, place).catch(notWritten);
}

/** Writes an encoded picture, converted if `out` names another format. Returns the absolute path. */
export function writePicture(bytes: Buffer, to: Destination, place: Place): Promise<string> {
  return write(bytes, to, place).catch(notWritten);
}

async function write(given: Buffer, to: Destination, place: Place): Promise<string> {
  const { dataDir, id = newId("run") } = place;
  const { folder: named, name, format, replaces } = await findTarget(to, place);
  const bytes =
    format === "svg" || format === (to.format ?? "png") ? given : await convert(given, format);
  const folder = named ?? (await runFolder(dataDir, id));
  const path = join(folder, name ?? `${to.stem}-${randomUUID().slice(0, 8)}.${format}`);
  await mkdir(folder, { recursive: true });

  const output = {
    path: join(await realpath(folder), basename(path)),
    sha256: hash("sha256", bytes),
    sources: to.inputs.map(({ sha256 }) => sha256),
  };
  // First, so that `forget` knows of the picture however this process ends.
  await outputs
    .put(dataDir, outputId(output), output)
    .catch((error: unknown) => console.error(`${path} was not recorded: ${messageOf(error)}`));
  await replaceFile(path, bytes, named ? 0o666 : 0o600);
  if (replaces && replaces !== outputId(output)) await outputs.remove(dataDir, replaces);
  return path;
}

async function convert(bytes: Buffer, format: Format): Promise<Buffer> {
  const image = await openImage(bytes);
  if (format === "png") return image.png().toBuffer();
  if (format === "webp") return image.webp({ lossless: true, effort: 1 }).toBuffer();
  if ((await image.metadata()).hasAlpha && !(await image.stats()).isOpaque) {
    throw new Error("a JPEG cannot hold its transparent parts, so name a .png or a .webp");
  }
  return image.jpeg(jpegSettings).toBuffer();
}

function notWritten(error: unknown): never {
  if (error instanceof VisionError) throw error;
  throw new VisionError("OUTPUT_NOT_WRITTEN", `No picture was written: ${messageOf(error)}.`);
}
