import type { Result } from "./job.ts";

/** The smallest limit of a known MCP host is 8,000. */
export const pageBytes = 8000;
/** What is left after the cursor and the other keys that announce a next page. */
const contentBytes = pageBytes - 260;
/** A list item up to this size is never split. */
const wholeItemBytes = contentBytes - 400;
const essential = new Set(["status", "answer", "answer_status", "warnings", "counts"]);

type Path = (string | number)[];
type Container = Result | unknown[];
interface Piece {
  path: Path;
  value: unknown;
  bytes: number;
  rank: number;
}

export const byteSize = (value: unknown): number => Buffer.byteLength(JSON.stringify(value) ?? "");

export function isObject(value: unknown): value is Result {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Splits a result into objects of the same shape, each of which fits a page. Joining the lists and
 * the texts under each key gives the result back. A list item too large for any page is split too,
 * and its later parts say `continued`.
 */
export function paginate(result: Result): Result[] {
  if (byteSize(result) <= pageBytes) return [result];
  const begun = new Set<string>();
  let page = newPage(begun);
  const pages = [page.root];
  const turnPage = () => pages.push((page = newPage(begun)).root);

  for (const { path, value, bytes } of [...pieces(result, [])].sort((a, b) => a.rank - b.rank)) {
    if (typeof value !== "string" || bytes < 400 || isWholeItem(path, bytes)) {
      if (bytes > page.room(path)) turnPage();
      page.add(path, value, bytes);
      continue;
    }
    for (let rest = value; rest;) {
      if (page.room(path) < 200) turnPage();
      const part = prefixWithin(rest, Math.max(page.room(path), 200));
      page.add(path, part, byteSize(part));
      rest = rest.slice(part.length);
      if (rest) turnPage();
    }
  }
  return pages;
}

function isWholeItem(path: Path, bytes: number): boolean {
  return typeof path.at(-1) === "number" && bytes <= wholeItemBytes;
}

/** The parts that are placed whole (texts aside), ranked so that what a caller needs comes first. */
function* pieces(value: unknown, path: Path, inherited?: number): Generator<Piece> {
  if (value === undefined) return;
  const bytes = byteSize(value);
  const rank = inherited ?? rankOf(path, bytes);
  const whole = isWholeItem(path, bytes) || bytes <= 2;
  if (isObject(value) && !whole) {
    for (const [key, child] of Object.entries(value))
      yield* pieces(child, [...path, key], inherited);
  } else if (Array.isArray(value) && !whole && bytes > 200) {
    // One rank for all items keeps a list in order.
    for (const [index, item] of value.entries())
      yield* pieces(item ?? null, [...path, index], rank);
  } else {
    yield { path, value, bytes, rank };
  }
}

function rankOf(path: Path, bytes: number): number {
  if (path.some((key) => essential.has(String(key)))) return bytes <= 2500 ? 0 : 2;
  if (bytes > 400) return 4;
  return path.length === 1 || path[0] === "error" ? 1 : 3;
}

function prefixWithin(text: string, bytes: number): string {
  let length = Math.min(text.length, bytes);
  for (let size; (size = byteSize(text.slice(0, length))) > bytes;) {
    length = Math.floor((length * bytes) / size);
  }
  const splitsPair = length < text.length && /[\uD800-\uDBFF]/.test(text.charAt(length - 1));
  return text.slice(0, splitsPair ? length - 1 : length);
}

function newPage(begun: Set<string>) {
  const root: Result = {};
  const containers = new Map<string, Container>([["[]", root]]);
  let used = 2;

  /** The bytes of the keys and brackets that lead to a path and are not on this page yet. */
  function overhead(path: Path): number {
    const key = path.at(-1);
    const parent = path.slice(0, -1);
    const own = typeof key === "string" ? byteSize(key) + 2 : 1;
    if (containers.has(JSON.stringify(parent))) return own;
    return own + overhead(parent) + (typeof parent.at(-1) === "number" ? 20 : 2);
  }

  function place(path: Path, value: unknown): void {
    const parentPath = path.slice(0, -1);
    const id = JSON.stringify(parentPath);
    let parent = containers.get(id);
    if (!parent) {
      const continued = typeof parentPath.at(-1) === "number" && begun.has(id);
      parent = typeof path.at(-1) === "number" ? [] : continued ? { continued } : {};
      containers.set(id, parent);
      begun.add(id);
      place(parentPath, parent);
    }
    if (Array.isArray(parent)) parent.push(value);
    else parent[String(path.at(-1))] = value;
  }

  return {
    root,
    room: (path: Path) => contentBytes - used - overhead(path),
    add(path: Path, value: unknown, bytes: number): void {
      used += overhead(path) + bytes;
      place(path, value);
    },
  };
}
