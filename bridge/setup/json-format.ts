import { isDeepStrictEqual } from "node:util";
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  modify,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from "jsonc-parser";
import { serverName, type Server } from "./server.ts";
import { leavesOf, lineBreakOf, type Format } from "./settings-file.ts";

/** JSON, with comments or not, that lists servers by name under `key`. */
export function jsonFormat(key: string, entryOf: (server: Server) => object): Format {
  const entryPath = [key, serverName];
  return {
    read: (text) => valueAt(text, entryPath),
    set(text, server) {
      const fields = leavesOf(entryOf(server));
      // A file of nothing, or of comments alone, has no object to add to.
      const start = parse(text) ? text : [text.trimEnd(), "{}", ""].join(lineBreakOf(text));
      return fields.reduce(
        (edited, [keys, value]) => setValue(edited, [...entryPath, ...keys], value),
        start === text ? text : start.trimStart(),
      );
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
  throw new SyntaxError(`it is not JSON (${printParseErrorCode(errors[0].error)} on line ${line})`);
}

function nodeAt(text: string, path: string[]): Node | undefined {
  let node = parse(text);
  for (const [depth, key] of path.entries()) {
    if (!node) return undefined;
    const parent = path.slice(0, depth).join(".") || "its content";
    if (node.type !== "object") throw new SyntaxError(`${parent} is not an object`);
    // The host would read the last of the two, and the edit would go to the first.
    if (node.children?.filter(({ children }) => children?.[0]?.value === key)[1])
      throw new SyntaxError(`it has the key "${key}" twice`);
    node = findNodeAtLocation(node, [key]);
  }
  return node;
}

function valueAt(text: string, path: string[]): unknown {
  const node = nodeAt(text, path);
  return node && getNodeValue(node);
}

function setValue(text: string, path: string[], value: unknown): string {
  if (isDeepStrictEqual(valueAt(text, path), value)) return text;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = {
    insertSpaces: !indent.startsWith("\t"),
    tabSize: indent.length,
    eol: lineBreakOf(text),
  };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

/** jsonc-parser's own removal takes the neighbours' comments with it. */
function removeProperty(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const commaAfter = (node: Node | undefined) => {
    if (!node) return [];
    const scanner = createScanner(text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    const offset = scanner.getTokenOffset();
    return text[offset] === "," ? [{ offset, length: 1, content: "" }] : [];
  };
  const comma = [...commaAfter(property), ...commaAfter(previous)].slice(0, 1);

  // The line break before it goes too, unless a comment needs it to end before what follows.
  const end = property.offset + property.length;
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(end));
  const offset = endsLine ? text.slice(0, property.offset).trimEnd().length : property.offset;
  return applyEdits(text, [{ offset, length: end - offset, content: "" }, ...comma]);
}
