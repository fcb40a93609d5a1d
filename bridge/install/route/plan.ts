import { hash } from "node:crypto";
import { join } from "node:path";
import { applyEdits, modify, type JSONPath } from "jsonc-parser";
import { VisionError } from "../../../shared/errors.ts";
import { describeIssues, type Config } from "../../store/config.ts";
import { privateFolder, replaceFile } from "../../store/files.ts";
import { apiEntry, type ApiEntry } from "../../store/opt-in-settings.ts";
import { lineBreakOf, withText } from "../users-file.ts";
import { knownProviders } from "./providers.ts";

export interface RouteChoice {
  model?: string;
  protocol?: string;
  proxy?: string;
}

export interface RoutePlan {
  /** What goes into config.json. */
  fields: Partial<ApiEntry>;
  /** The same, over what config.json has for this model already and the defaults. */
  entry: ApiEntry;
  /** Its place in `routes.understand`, if it is there. */
  index: number | undefined;
  keyFile: string;
  key: { need: "required" | "optional" | "none"; from?: string };
}

/** `provider` is a name from the table, or an address. No message quotes it: it may be a pasted key. */
export function planRoute(provider: string, choice: RouteChoice, config: Config): RoutePlan {
  const name = provider.trim().toLowerCase();
  const known = Object.hasOwn(knownProviders, name) ? knownProviders[name] : undefined;
  if (!known && !/^https?:\/\//.test(name)) {
    throw misuse(`Name one of ${Object.keys(knownProviders).join(", ")}, or an http(s) address.`);
  }
  // Providers' docs often give the whole address of a request.
  const [, address, path] =
    /^(.*?)(\/chat\/completions|\/responses)?\/*$/.exec(provider.trim()) ?? [];
  const protocol = choice.protocol ?? (path === "/responses" ? "responses" : undefined);
  const model = choice.model ?? known?.model;
  if (!model) throw misuse("An address needs --model.");
  const base_url = known?.base_url ?? address;

  const listed = config.routes.understand ?? [];
  const index = listed.findIndex(
    (one) => one !== "browser" && one.model === model && one.base_url === base_url,
  );
  const before = listed[index];
  const { proxy } = choice;
  const asked = {
    model,
    base_url,
    ...(!before && known?.settings),
    ...(protocol && { protocol }),
    ...(proxy && { proxy }),
  };
  const { data: entry, error } = apiEntry.safeParse({
    ...(before !== "browser" && before),
    ...asked,
  });
  if (error) throw misuse(describeIssues(error));

  const own = `${new URL(entry.base_url).hostname.replaceAll(/[^\w.-]/g, "")}-${hash("sha256", entry.base_url).slice(0, 6)}`;
  return {
    fields: Object.fromEntries(Object.entries(entry).filter(([field]) => field in asked)),
    entry,
    index: before && index,
    keyFile: `keys/${known ? name : own}.key`,
    key: { need: !known ? "optional" : known.keys ? "required" : "none", from: known?.keys },
  };
}

function misuse(message: string): VisionError {
  return new VisionError("INVALID_REQUEST", message, {
    manual_action: "Run `ds-vision setup route --help`.",
  });
}

/** A new route goes first in its list. One that is listed keeps its place and its other settings. */
export async function saveRoute(plan: RoutePlan, key: string, dataDir: string): Promise<string> {
  const fields = { ...plan.fields, ...(key && { api_key_file: plan.keyFile }) };
  const list = ["routes", "understand"];
  const edits: [JSONPath, unknown][] =
    plan.index === undefined
      ? [[[...list, 0], fields]]
      : Object.entries(fields).map(([field, value]) => [[...list, plan.index!, field], value]);

  await privateFolder(dataDir, key ? "keys" : "");
  if (key) await replaceFile(join(dataDir, plan.keyFile), `${key}\n`);
  const path = join(dataDir, "config.json");
  await withText(path, (text, save) => {
    const formattingOptions = { insertSpaces: true, tabSize: 2, eol: lineBreakOf(text) };
    const options = { formattingOptions, isArrayInsertion: plan.index === undefined };
    const edit = (edited: string, [at, value]: (typeof edits)[number]) =>
      applyEdits(edited, modify(edited, at, value, options));
    return save(edits.reduce(edit, text || "{}\n"));
  });
  return path;
}
