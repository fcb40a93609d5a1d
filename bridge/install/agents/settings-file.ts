import { readFile } from "node:fs/promises";
import { ignoreMissing } from "../../store/files.ts";
import { withText } from "../users-file.ts";
import type { PlannedChange } from "./outcome.ts";
import { refuseAnotherServer } from "./ownership.ts";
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
  return withText<PlannedChange>(path, (text, save) => {
    const entry = format.read(text);
    refuseAnotherServer(entry);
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
  return withText<PlannedChange | undefined>(path, (text, save) => {
    if (!startsServer(format.read(text), dataDir)) return undefined;
    const edited = format.remove(text);
    return { change: "remove", path, apply: () => save(edited) };
  });
}

export async function mentionsServer(path: string): Promise<boolean> {
  return (await readFile(path, "utf8").catch(ignoreMissing))?.includes(serverName) ?? false;
}
