import { clearLine, cursorTo } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { phaseText, type Phase } from "../../shared/phase.ts";
import type { Result } from "../jobs/job.ts";

/** Text from an image or the model must not move the cursor, retitle the window or run backwards. */
const controls = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

const plain = (text: string) => stripVTControlCharacters(text).replace(controls, "");

/** JSON leaves some of those characters as they are. Escaped, they parse to the same text. */
function plainJson(value: unknown): string {
  const escape = (character: string) =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(controls, escape);
}

/** Notices go to stderr, so that stdout holds only the result. */
export function say(text: string): void {
  showPhase();
  console.error(plain(text));
}

/** One line that each phase overwrites. */
export function showPhase(phase?: Phase): void {
  if (!process.stderr.isTTY) return;
  cursorTo(process.stderr, 0);
  clearLine(process.stderr, 0);
  if (phase) process.stderr.write(`… ${plain(phaseText(phase))}`);
}

const isForPerson = (json: boolean | undefined) => !json && process.stdout.isTTY;

/** Prints `text` for a person at a terminal, and otherwise `result` as JSON. */
export function report(result: object, text: string, json: boolean | undefined): void {
  showPhase();
  console.log(isForPerson(json) ? plain(text) : plainJson(result));
}

export async function print(result: Result, json: boolean | undefined): Promise<void> {
  if ("error" in result) process.exitCode = 1;
  const text = isForPerson(json) ? (await import("./readable.ts")).readable(result) : "";
  report(result, text, json);
}
