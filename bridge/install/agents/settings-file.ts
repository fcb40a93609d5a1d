import { isUtf8 } from "node:buffer";
import { access, constants, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../../../shared/errors.ts";
import { ignoreMissing } from "../../store/collection.ts";
import type { PlannedChange } from "./outcome.ts";
import { serverName, startsServer, type Server } from "./server.ts";

/** Our entry in the text of an agent's settings. Each function throws on text that does not parse. */
export interface Format {
  read(text: string): unknown;
  /** Sets our fields, and keeps those that the user has added to the entry. */
  set(text: string, server: Server): string;
  remove(text: string): string;
}

export async function planEntry(
  path: string,
  format: Format,
  server: Server,
): Promise<PlannedChange> {
  return withText(path, (text, save) => {
    const entry = format.read(text);
    // Ours, from any data folder or written by hand, has the argument "mcp".
    const written = JSON.stringify(entry ?? null);
    if (/"(?:command|\w*url)":/i.test(written) && !written.includes('"mcp"'))
      throw new Error(`its entry ${serverName} starts another server, so rename or remove that`);
    const edited = format.set(text, server);
    if (edited === text) return { change: "current", path };
    const change = entry === undefined ? "add" : "update";
    return { change, path, apply: () => save(edited) };
  });
}

export async function planRemoval(
  path: string,
  format: Format,
  dataDir: string,
): Promise<PlannedChange | undefined> {
  // A broken file that never held our entry is no reason for an uninstall to fail.
  if (!(await mentionsServer(path))) return undefined;
  return withText(path, (text, save) => {
    if (!startsServer(format.read(text), dataDir)) return undefined;
    const edited = format.remove(text);
    return { change: "remove", path, apply: () => save(edited) };
  });
}

export async function mentionsServer(path: string): Promise<boolean> {
  return (await readFile(path, "utf8").catch(ignoreMissing))?.includes(serverName) ?? false;
}

async function withText<Result extends PlannedChange | undefined>(
  path: string,
  plan: (text: string, save: (edited: string) => Promise<void>) => Result,
): Promise<Result> {
  const bytes = await readFile(path).catch(ignoreMissing);
  if (bytes && !isUtf8(bytes)) throw new Error(`${path} was left alone: it is not UTF-8 text.`);
  const whole = bytes?.toString() ?? "";
  const mark = whole.startsWith("\uFEFF") ? "\uFEFF" : "";

  async function save(edited: string): Promise<void> {
    if (bytes) {
      // An atomic write keeps links and the mode, but would replace a read-only file.
      await access(path, constants.W_OK);
      await writeFileAtomic(path, mark + edited);
    } else {
      // A plain write follows a link whose target does not exist yet. Such files come to hold keys.
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, edited, { mode: 0o600 });
    }
  }

  try {
    return plan(whole.slice(mark.length), save);
  } catch (error) {
    throw new Error(`${path} was left alone: ${messageOf(error)}.`);
  }
}

/** The line break that a text uses. */
export const lineBreakOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** Each value of an entry that is not an object, with the keys that lead to it. */
export function leavesOf(entry: object): [string[], unknown][] {
  return Object.entries(entry).flatMap(([key, value]: [string, unknown]): [string[], unknown][] =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? leavesOf(value).map(([keys, leaf]) => [[key, ...keys], leaf])
      : [[[key], value]],
  );
}
