import { isUtf8 } from "node:buffer";
import {
  access,
  chmod,
  chown,
  constants,
  mkdir,
  readFile,
  realpath,
  stat,
  writeFile,
} from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf } from "../../shared/errors.ts";
import { ignoreMissing, replaceFile } from "../store/files.ts";

/** Plans an edit of a file that the user keeps. Saving keeps its link, mode, owner and byte order mark. */
export async function withText<Plan>(
  path: string,
  plan: (text: string, save: (edited: string) => Promise<void>) => Plan,
): Promise<Plan> {
  const bytes = await readFile(path).catch(ignoreMissing);
  if (bytes && !isUtf8(bytes)) throw new Error(`${path} was left alone: it is not UTF-8 text.`);
  const whole = bytes?.toString() ?? "";
  const mark = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
  const save = (edited: string) => (bytes ? replace(path, mark + edited) : create(path, edited));
  try {
    return plan(whole.slice(mark.length), save);
  } catch (error) {
    throw new Error(`${path} was left alone: ${messageOf(error)}.`);
  }
}

async function replace(path: string, text: string): Promise<void> {
  // A rename would replace a read-only file.
  await access(path, constants.W_OK);
  const target = await realpath(path);
  const { mode, uid, gid } = await stat(target);
  await replaceFile(target, text);
  // Only root may give a file away, and only root needs to.
  await chown(target, uid, gid).catch(() => {});
  await chmod(target, mode);
}

/** A plain write follows a link whose target does not exist yet. Such files come to hold keys. */
async function create(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text, { mode: 0o600 });
}

/** The line break that a text uses. */
export const lineBreakOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");
