import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import * as z from "zod";
import { messageOf, VisionError } from "../../shared/errors.ts";
import { isMissing } from "./files.ts";
import { guiSettings, routeSettings } from "./opt-in-settings.ts";

const count = z.int().positive();

const settings = z.strictObject({
  pace: z
    .strictObject({
      burst: count.default(6),
      per_minute: z.number().positive().default(6),
      per_day: count.default(300),
      per_call: count.default(30),
    })
    .prefault({}),
  wait_s: z.number().min(0).max(3600).default(50),
  detail: z.enum(["concise", "full"]).default("concise"),
  retention_days: z.number().positive().default(30),
  /** How long a turn may take in all, how long the page may stay silent, and the first retry wait. */
  timeouts: z
    .strictObject({
      turn_s: z.number().positive().max(7200).default(900),
      idle_s: z.number().positive().max(7200).default(75),
      retry_s: z.number().positive().max(600).default(5),
    })
    .prefault({}),
  routes: routeSettings.prefault({}),
  gui: guiSettings.prefault({}),
});
export type Config = z.infer<typeof settings>;

export const defaultConfig = (): Config => settings.parse({});

export async function readConfig(dataDir: string): Promise<Config> {
  const path = join(dataDir, "config.json");
  const invalid = (problem: string) => new VisionError("INVALID_CONFIG", `${path}: ${problem}`);

  const bytes = await readFile(path).catch((error: unknown) => {
    if (isMissing(error)) return new Uint8Array();
    throw invalid(messageOf(error));
  });
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\0")) throw invalid("the file is not UTF-8 text. Save it as UTF-8.");
  return parseConfig(text, invalid);
}

export function parseConfig(text: string, invalid: (problem: string) => Error): Config {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const lines = text.slice(0, errors[0].offset).split("\n").length;
    const line =
      text
        .split("\n")
        [lines - 1]?.trim()
        .match(/^.{0,40}?:/)?.[0] ?? "";
    throw invalid(`${printParseErrorCode(errors[0].error)} on line ${lines} ${line}`.trim());
  }

  const parsed = settings.safeParse(json ?? {});
  if (parsed.success) return parsed.data;
  throw invalid(describeIssues(parsed.error));
}

/** Names each wrong key by its path, on one line. */
export function describeIssues({ issues }: z.ZodError): string {
  return issues
    .slice(0, 5)
    .map(({ path, message }) =>
      path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
    )
    .join("; ");
}
