// An API keeps no chat, so a follow-up has to send the chat's images again.
import { hash } from "node:crypto";
import type { Medium } from "../../store/sessions.ts";
import { decode } from "./decode.ts";
import type { Place } from "./destination.ts";
import { encodeUpload, isPhoto } from "./encode.ts";
import { readSources, type Source } from "./source.ts";
import { writePicture } from "./write.ts";

type Whereabouts = Pick<Medium, "path" | "page" | "copy_sha256">;

/** By the reader of a source's bytes, which its copies share: the rounds of a job keep one file. */
const copies = new WeakMap<object, Promise<Whereabouts>>();

/** Where `readKept` will find the image. One that is no file is saved as bare pixels. */
export function keepImage(source: Source, place: Place): Promise<Whereabouts> {
  if (source.path) return Promise.resolve({ path: source.path, page: source.page });
  const copy = copies.get(source.bytes) ?? saveCopy(source, place);
  copies.set(source.bytes, copy);
  return copy;
}

async function saveCopy(source: Source, place: Place): Promise<Whereabouts> {
  const picture = await decode(source);
  const asJpeg = !source.lossless && isPhoto(picture);
  const bytes = Buffer.from((await encodeUpload(picture, asJpeg)).bytes);
  const format = asJpeg ? "jpeg" : "png";
  const path = await writePicture(bytes, { stem: "inline", inputs: [source], format }, place);
  return { path, copy_sha256: hash("sha256", bytes) };
}

/** The very image that a chat began with, or what has become of it. */
export async function readKept(medium: Medium, cwd: string) {
  const { name, path, page, sha256, copy_sha256 = sha256 } = medium;
  if (!path) return "was not kept";
  const [source] = await readSources([path], cwd, { pages: page }).catch(() => []);
  if (!source) return "can no longer be read";
  return source.sha256 === copy_sha256 ? { ...source, name, sha256 } : "has changed";
}
