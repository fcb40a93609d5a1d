import { isDeepStrictEqual } from "node:util";
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Edit,
  type Node,
  type ParseError,
} from "jsonc-parser";
import { lineBreakOf } from "../users-file.ts";
import { leavesOf } from "./leaves.ts";
import { serverName, type Server } from "./server.ts";
import type { Format } from "./settings-file.ts";

/** JSON, with comments or not, that lists servers by name under `key`. */
export function jsonFormat(key: string, entryOf: (server: Server) => object): Format {
  const entryPath = [key, serverName];
  return {
    read(text): unknown {
      const node = nodeAt(text, entryPath);
      return node && getNodeValue(node);
    },
    set(text, server) {
      // A file of nothing, or of comments alone, has no object to add to.
      const eol = lineBreakOf(text);
      let edited = parse(text) ? text : `${text.trimEnd()}${eol}{}${eol}`.trimStart();
      for (const [keys, value] of leavesOf(entryOf(server))) {
        edited = setValue(edited, [...entryPath, ...keys], value);
      }
      return edited;
    },
    remove(text) {
      const property = nodeAt(text, entryPath)?.parent;
      return property ? removeProperty(text, property) : text;
    },
  };
}

function parse(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return root;
  const line = text.slice(0, errors[0].offset).split("\n").length;
  throw new Error(`it is not JSON (${printParseErrorCode(errors[0].error)} on line ${line})`);
}

function nodeAt(text: string, path: string[]): Node | undefined {
  let node = parse(text);
  for (const [depth, key] of path.entries()) {
    if (!node) return undefined;
    const parent = path.slice(0, depth).join(".") || "its content";
    if (node.type !== "object") throw new Error(`${parent} is not an object`);
    // The agent would read the last of the two, and the edit would go to the first.
    if (node.children?.filter(({ children }) => children?.[0]?.value === key)[1])
      throw new Error(`it has the key "${key}" twice`);
    node = findNodeAtLocation(node, [key]);
  }
  return node;
}

// jsonc-parser's own edits reformat the neighbouring entry, and delete its comments.

function setValue(text: string, path: string[], value: unknown): string {
  const node = nodeAt(text, path);
  if (node) {
    if (isDeepStrictEqual(getNodeValue(node), value)) return text;
    const { offset, length } = node;
    return applyEdits(text, [{ offset, length, content: print(text, value, path.length) }]);
  }
  const [above, key = ""] = [path.slice(0, -1), path.at(-1)];
  const parent = nodeAt(text, above);
  if (!parent) return setValue(text, above, { [key]: value });

  const last = parent.children?.at(-1);
  const endsInComma = commaAfter(text, last) !== undefined;
  const brace = parent.offset + parent.length - 1;
  const offset = text.slice(0, brace).trimEnd().length;
  const content = [
    `${newLine(text, path.length)}${JSON.stringify(key)}: ${print(text, value, path.length)}`,
    endsInComma ? "," : "",
    text.slice(offset, brace).includes("\n") ? "" : newLine(text, above.length),
  ].join("");
  const comma: Edit[] =
    last && !endsInComma ? [{ offset: last.offset + last.length, length: 0, content: "," }] : [];
  return applyEdits(text, [...comma, { offset, length: 0, content }]);
}

function removeProperty(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const comma = commaAfter(text, property) ?? commaAfter(text, previous);

  // The line break before it goes too, unless a comment needs that to end before what follows.
  const end = property.offset + property.length;
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(end));
  const offset = endsLine ? text.slice(0, property.offset).trimEnd().length : property.offset;
  return applyEdits(text, [
    { offset, length: end - offset, content: "" },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }]),
  ]);
}

function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

const indentOf = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
const newLine = (text: string, depth: number) => lineBreakOf(text) + indentOf(text).repeat(depth);
const print = (text: string, value: unknown, depth: number) =>
  JSON.stringify(value, null, indentOf(text)).replaceAll("\n", newLine(text, depth));
