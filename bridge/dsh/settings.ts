// The settings card's view of config.json. Comments, and fields that the card does not show, stay.
import { hash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify, parse, type JSONPath } from "jsonc-parser";
import * as z from "zod";
import {
  cardSettings,
  routeLists,
  type CardSettings,
  type RouteList,
  type RouteRow,
} from "../../shared/dsh.ts";
import { lineBreakOf, withText } from "../install/users-file.ts";
import { isObject } from "../jobs/pages.ts";
import { parseConfig } from "../store/config.ts";
import { privateFolder } from "../store/files.ts";
import type { Harness } from "./harness.ts";

type Credentials = Harness["credentials"];

const optional = z.string().optional();
const apiEntry = z.looseObject({
  model: z.string(),
  base_url: z.string(),
  api_key_env: optional,
  api_key_file: optional,
  protocol: optional,
  body: optional,
});
type Entry = z.infer<typeof apiEntry> | "browser";
const asWritten = z.object({
  routes: z.record(z.string(), z.array(z.union([z.literal("browser"), apiEntry]))).default({}),
});

const keyPrefix = "DS_VISION_DSH_KEY_";
const formField = (list: RouteList) => (list === "edit" ? "body" : "protocol");
const pathOf = (dataDir: string) => join(dataDir, "config.json");

function open(text: string) {
  const { gui } = parseConfig(text, (problem) => new Error(problem));
  const { routes } = asWritten.parse(parse(text, [], { allowTrailingComma: true }) ?? {});
  return { gui, routes, revision: hash("sha256", text) };
}

export async function readSettings(
  dataDir: string,
  credentials: Credentials,
): Promise<CardSettings> {
  const { gui, routes, revision } = await withText(pathOf(dataDir), open);
  const rowsOf = (list: RouteList) =>
    Promise.all(
      (routes[list] ?? []).map(async (entry, from): Promise<RouteRow> => {
        if (entry === "browser") {
          return { from, browser: true, model: "", base_url: "", form: "", hasKey: false, key: "" };
        }
        const { model, base_url, api_key_env: variable, api_key_file: file } = entry;
        const hasKey = Boolean(file ?? (variable && (await credentials.resolve(variable))));
        const form = entry[formField(list)] ?? "";
        return { from, browser: false, model, base_url, form, hasKey, key: "" };
      }),
    );
  const lists = await Promise.all(routeLists.map(async (list) => [list, await rowsOf(list)]));
  return cardSettings.parse({ revision, routes: Object.fromEntries(lists) as unknown, gui });
}

/** Nothing is written unless all of it is valid. */
export async function saveSettings(
  card: CardSettings,
  dataDir: string,
  credentials: Credentials,
): Promise<void> {
  await privateFolder(dataDir);
  await withText(pathOf(dataDir), (text, save) => {
    const before = open(text);
    if (before.revision !== card.revision) {
      throw new Error("it has changed since the card read it. Discard, and edit again");
    }
    const keys = new Map<string, string>();
    const edits = routeLists.flatMap((list) => {
      const saved = before.routes[list] ?? [];
      const entries = card.routes[list].map((row) => entryFor(row, list, saved, keys));
      return changes(
        ["routes", list],
        before.routes[list],
        entries.length > 0 ? entries : undefined,
      );
    });
    for (const field of ["enabled", "allowed_hosts", "max_steps"] as const) {
      if (!isDeepStrictEqual(before.gui[field], card.gui[field]))
        edits.push([["gui", field], card.gui[field]]);
    }
    const formattingOptions = { insertSpaces: true, tabSize: 2, eol: lineBreakOf(text) };
    const edited = edits.reduce(
      (current, [path, value]) =>
        applyEdits(current, modify(current, path, value, { formattingOptions })),
      text || "{}\n",
    );
    open(edited);
    const dropped = text
      .match(new RegExp(`${keyPrefix}\\w+`, "g"))
      ?.filter((name) => !edited.includes(name));
    return (async () => {
      for (const [name, key] of keys) await credentials.set(name, key);
      await save(edited);
      for (const name of dropped ?? []) await credentials.unset(name);
    })();
  });
}

function entryFor(
  row: RouteRow,
  list: RouteList,
  saved: Entry[],
  keys: Map<string, string>,
): Entry {
  if (row.browser) return "browser";
  const [model, base_url, key] = [row.model.trim(), row.base_url.trim(), row.key.trim()];
  const found = saved[row.from ?? -1];
  const old = found === "browser" ? undefined : found;
  const entry: Entry = { ...old, model, base_url, [formField(list)]: row.form || undefined };
  // What was meant for one provider is never sent to another.
  if (old && URL.parse(base_url)?.origin !== new URL(old.base_url).origin) {
    Object.assign(entry, { api_key_env: undefined, api_key_file: undefined, headers: undefined });
  }
  if (!key) return entry;
  if (!/^[!-~]+$/.test(key))
    throw new Error(`the key for ${model} has spaces or other characters that no key has`);
  // A name of its own, since the old one may be shared with other routes or with dsh itself.
  const name = keyPrefix + randomBytes(4).toString("hex").toUpperCase();
  keys.set(name, key);
  return { ...entry, api_key_env: name, api_key_file: undefined };
}

/** The smallest edits that turn one value into the other, so that the comments between them stay. */
function changes(path: JSONPath, old: unknown, value: unknown): [JSONPath, unknown][] {
  if (isDeepStrictEqual(old, value)) return [];
  if (Array.isArray(old) && Array.isArray(value) && old.length <= value.length) {
    return value.flatMap((item, index) => changes([...path, index], old[index], item));
  }
  if (!isObject(old) || !isObject(value)) return [[path, value]];
  const fields = Object.keys({ ...old, ...value });
  return fields.flatMap((field) => changes([...path, field], old[field], value[field]));
}
