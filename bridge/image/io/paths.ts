import { execFileSync } from "node:child_process";
import { lstat, readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { VisionError } from "../../../shared/errors.ts";

const longestPath = 4096;
const placeholder =
  /^(?:[[<(]? ?(?:pasted |attached )?(?:image|图片) ?#? ?\d* ?[\]>)]?|pasted(?:: ?\d+)?)$/i;
/** A data URL anywhere, or the start of a PNG, JPEG, GIF, WebP or BMP in bare base64. */
const imageData = /data:[\w/+.-]{0,40}[;,]|^(?:iVBOR|\/9j\/|R0lGOD|UklGR|Qk)[\w+/=\s]{40,}$/;
/** `C:\…`, the same out of a file URL, or a share such as `\\wsl.localhost\…`. */
const windowsPath = /^\/?[a-z]:[\\/]|^\\\\[^\\]+\\/i;
const labelledPath = /^\[image[^:\]]{0,12}: (?:source: )?(.+)\]$/i;
/** Codex shows an attached image as such a tag. */
const taggedPath = /^<image\b[^<>]*? path="(.+)">(?:\s*<\/image>)?$/i;

/** What hosts, shells and people wrap a path in, from the outside in. */
const unwrappings: ((text: string) => string)[] = [
  (text) => text.trim(),
  (text) => text.replace(labelledPath, "$1"),
  (text) => text.replace(taggedPath, "$1"),
  unquote,
  (text) => text.replace(/^@/, ""),
  unquote,
  fromFileUrl,
  (text) => text.replace(/^~(?=$|[\\/])/, () => homedir()),
  fromWindowsPath,
];

function unquote(text: string): string {
  return /^(?:".*"|'.*'|`.*`|“.*”|‘.*’|<.*>)$/s.test(text) ? text.slice(1, -1) : text;
}

function fromFileUrl(text: string): string {
  try {
    return /^file:/i.test(text) ? fileURLToPath(text) : text;
  } catch {
    return text;
  }
}

/** Under WSL, people paste paths from Windows. `wslpath` knows where each drive is mounted. */
function fromWindowsPath(text: string): string {
  if (!isForeign(text)) return text;
  try {
    const options = { encoding: "utf8", stdio: "pipe", timeout: 5000 } as const;
    return execFileSync("wslpath", ["-u", text.replace(/^\//, "")], options).replace(/\n$/, "");
  } catch {
    return text;
  }
}

const isForeign = (path: string) => process.platform !== "win32" && windowsPath.test(path);
const outOfReach = (path: string) => `${path} is a Windows path, which this system cannot reach`;

/** Each reading of a path, from the most literal to the barest. */
function readingsOf(input: string): string[] {
  const readings = [input];
  for (const unwrap of unwrappings) readings.push(unwrap(readings.at(-1)!));
  return readings;
}

/** The absolute form of a path that need not exist yet. */
export function resolveOutputPath(output: string, cwd: string): string {
  const bare = output.startsWith("@") ? output : readingsOf(output).at(-1)!;
  if (isForeign(bare)) throw new VisionError("OUTPUT_NOT_WRITTEN", `${outOfReach(bare)}.`);
  return resolve(cwd, bare);
}

/** The absolute path of the entry that `input` names. A file of exactly that name always wins. */
export async function resolveInputPath(input: string, cwd: string): Promise<string> {
  if (input.length > longestPath) throw notAPath();
  const readings = readingsOf(input);
  const bare = readings.at(-1)!;
  // A terminal escapes a dropped file's spaces and brackets with backslashes.
  const unescaped = bare.replaceAll(/\\([^\p{L}\p{N}])/gu, "$1");
  const paths = new Set([...readings, unescaped].filter(Boolean).map((path) => resolve(cwd, path)));

  for (const path of paths) if (await exists(path)) return path;
  if (imageData.test(bare)) throw notAPath();
  if (/^(?:https?|ftp):\/\//i.test(bare)) {
    throw new VisionError("REMOTE_URL_INPUT_UNSUPPORTED", "Web addresses are not fetched.");
  }
  if (isForeign(bare)) throw new VisionError("INPUT_NOT_FOUND", `${outOfReach(bare)}.`);
  for (const path of paths) {
    const found = await findLookalike(path);
    if (found) return found;
  }
  if (placeholder.test(input.trim()) || placeholder.test(bare)) {
    const message = `${input} is a placeholder, and it is not known which chat or image it means.`;
    throw new VisionError("INPUT_NOT_FOUND", message, {
      manual_action:
        "Pass the path of the image file, or ask the user to save it. Pasted images are read in Claude Code, OpenCode and dsh, after `ds-vision setup`.",
    });
  }
  const message = bare ? `There is no file at ${resolve(cwd, bare)}.` : "The path is empty.";
  // OpenCode shows the model only the name of a dropped file.
  const asName = bare === basename(bare) && {
    manual_action: 'Pass an absolute path, or "pasted" for an image that the user put in the chat.',
  };
  throw new VisionError("INPUT_NOT_FOUND", message, { ...asName });
}

/** It does not quote the input: errors are stored in run records, which never hold image bytes. */
function notAPath(): VisionError {
  return new VisionError("INPUT_NOT_FOUND", "The input is image data or other text, not a path.", {
    manual_action: "Pass a file's path, or for an image exactly data:image/<type>;base64,<bytes>.",
  });
}

function exists(path: string): Promise<boolean> {
  return lstat(path).then(
    () => true,
    () => false,
  );
}

/** macOS puts U+202F in a screenshot's name, and a model types it back as a plain space. */
const asTyped = (name: string) => name.normalize("NFC").replaceAll(/\p{Zs}/gu, " ");

/** The path that differs from this one only in kinds of space and in Unicode normalisation. */
async function findLookalike(path: string): Promise<string | undefined> {
  if (await exists(path)) return path;
  const folder = dirname(path) === path ? undefined : await findLookalike(dirname(path));
  if (!folder) return undefined;
  const wanted = asTyped(basename(path));
  const names = await readdir(folder).catch(() => []);
  const matches = names.filter((name) => asTyped(name) === wanted);
  if (matches.includes(basename(path))) return join(folder, basename(path));
  if (matches.length > 1) {
    const message = `${matches.length} names in ${folder} look like "${wanted}".`;
    throw new VisionError("INPUT_NOT_FOUND", message, {
      manual_action: "They differ only in spaces or accents' encoding. Rename the one you mean.",
    });
  }
  return matches[0] && join(folder, matches[0]);
}
