import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { VisionError } from "../../../shared/errors.ts";
import type { Endpoint } from "../../store/opt-in-settings.ts";

let findVariable = async (name: string): Promise<string | undefined> => process.env[name];

/** For a host with a store of keys. In the environment, its shell commands would see them. */
export function findKeysWith(find: typeof findVariable): void {
  findVariable = find;
}

/** A route's key: its variable if that is set, or else its file. A route that names neither has none. */
export async function readKey(endpoint: Endpoint, dataDir: string): Promise<string | undefined> {
  const { api_key_env: variable, api_key_file: file } = endpoint;
  if (!variable && !file) return undefined;

  const key =
    (variable && (await findVariable(variable))?.trim()) || (file && (await read(file, dataDir)));
  if (key && /^[!-~]+$/.test(key)) return key;
  // The file goes unnamed, in case the key itself was pasted in its place.
  const absent = [
    variable && `${variable} is not set in this process (MCP hosts pass on few variables)`,
    file && "the api_key_file is empty or cannot be read",
  ];
  const problem = !key
    ? `There is no key: ${absent.filter(Boolean).join(", and ")}.`
    : key.includes("\0")
      ? "The key's file seems to be UTF-16 with no byte order mark. Save it as UTF-8."
      : "The key has spaces, line breaks or other characters that no key has.";
  throw new VisionError("ROUTE_KEY_MISSING", problem);
}

async function read(file: string, dataDir: string): Promise<string> {
  const path = file.replace(/^~(?=[\\/])/, () => homedir());
  return keyIn(await readFile(resolve(dataDir, path)).catch(() => Buffer.alloc(0)));
}

/** Windows PowerShell's `>` writes UTF-16, and says so with a byte order mark. */
export function keyIn(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  return new TextDecoder(encoding).decode(bytes).trim();
}

/** Providers quote keys in their errors, whole, cut short or masked, and some quote the image. */
export function scrub(text: string, keys: string[]): string {
  const holdsKey = (word: string) =>
    Array.from({ length: word.length - 7 }).some((_, at) =>
      keys.some((key) => key.includes(word.slice(at, at + 8))),
    );
  return keys
    .reduce((rest, key) => rest.replaceAll(key, "[removed]"), text)
    .slice(0, 2000)
    .replace(/[^\s"'`]+/g, (word) =>
      holdsKey(word) || /\*{3}|;base64,|[\w+/=]{64}/.test(word) ? "[removed]" : word,
    )
    .replace(/\s+/g, " ")
    .slice(0, 300);
}
