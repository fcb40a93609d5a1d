import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isSeq, parseDocument, type Document, type YAMLSeq } from "yaml";
import { lineBreakOf } from "../users-file.ts";
import { leavesOf } from "./leaves.ts";
import { serverName } from "./server.ts";
import type { Format } from "./settings-file.ts";

/** Version 4.0.0 wrote a row of this plugin. What the user has added to it carries over. */
const mcpClient = "@deepseek-ai/dsh-mcp-client";

/** dsh's patch file: a YAML list of patches, one of which inserts our row. */
export const dshFormat: Format = {
  read(text) {
    const document = parse(text);
    const path = findRow(document);
    return path && valueAt(document, path);
  },
  set(text, server) {
    const row = { id: serverName, name: serverName, config: { env: server.env } };
    const document = parse(text);
    const path = findRow(document);
    if (!path) {
      const patches = patchesOf(document);
      if (patches.items.length === 0) patches.flow = false;
      patches.add(document.createNode({ insert: [row] }));
      return print(document, text);
    }
    const plugin = valueAt(document, [...path, "name"]);
    if (plugin === mcpClient) {
      for (const field of ["serverName", "transport", "command", "args"]) {
        document.deleteIn([...path, "config", field]);
      }
    } else if (plugin && plugin !== row.name) {
      throw new Error(`its row ${serverName} is another plugin's`);
    }
    const changed = leavesOf(row).filter(
      ([keys, value]) => !isDeepStrictEqual(valueAt(document, [...path, ...keys]), value),
    );
    for (const [keys, value] of changed) document.setIn([...path, ...keys], value);
    return changed.length > 0 ? print(document, text) : text;
  },
  remove(text) {
    const document = parse(text);
    const path = findRow(document);
    if (!path) return text;
    const [index, , place] = path;
    const isAlone = isDeepStrictEqual(valueAt(document, [index]), {
      insert: [valueAt(document, path)],
    });
    const rows = document.getIn([index, "insert"]);
    if (isAlone || !isSeq(rows)) removeItem(patchesOf(document), index);
    else removeItem(rows, place);
    return print(document, text);
  },
};

function parse(text: string): Document {
  const document: Document = parseDocument(text.replaceAll("\r\n", "\n"), {
    logLevel: "error",
    // Read as numbers, 0042 and a long id would be written back changed.
    customTags: (tags) =>
      tags.filter((tag) => typeof tag === "string" || !/:(?:int|float)$/.test(tag.tag)),
  });
  const [error] = document.errors;
  if (error) throw new Error(`it is not YAML (${error.code} on line ${error.linePos?.[0].line})`);
  document.contents ??= document.createNode([]);
  return document;
}

function patchesOf({ contents }: Document): YAMLSeq {
  if (!isSeq(contents)) throw new Error("it is not a list of patches");
  return contents;
}

function findRow(document: Document): [number, "insert", number] | undefined {
  for (const [index, patch] of patchesOf(document).items.entries()) {
    const rows = isMap(patch) && patch.get("insert");
    if (!isSeq(rows)) continue;
    const place = rows.items.findIndex((row) => isMap(row) && row.get("id") === serverName);
    if (place >= 0) return [index, "insert", place];
  }
  return undefined;
}

/** The comments above an item are seldom about it alone, so they stay in the list. */
function removeItem(list: YAMLSeq, index: number): void {
  const [item] = list.items.splice(index, 1);
  const comment = isNode(item) && item.commentBefore;
  if (!comment) return;
  const next = list.items[index];
  const before = (later: string | null | undefined) => (later ? `${comment}\n${later}` : comment);
  if (isNode(next)) next.commentBefore = before(next.commentBefore);
  else if (index > 0) list.comment = before(list.comment);
  else list.commentBefore = before(list.commentBefore);
}

function valueAt(document: Document, path: unknown[]): unknown {
  const node = document.getIn(path);
  return isNode(node) ? node.toJS(document) : node;
}

function print(document: Document, original: string): string {
  return document
    .toString({ lineWidth: 0, flowCollectionPadding: false })
    .replaceAll("\n", lineBreakOf(original));
}
