import { hash } from "node:crypto";
import { basename } from "node:path";
import PQueue from "p-queue";
import { cancellation, VisionError } from "../../../shared/errors.ts";
import { isDataUrl, nameOfDataUrl, readDataUrl, readImageFile } from "./bytes.ts";
import { clipboardInput, readClipboard } from "./clipboard.ts";
import { containerOf } from "./containers.ts";
import { readHeader, type Header } from "./header.ts";
import { mostPages, pageHash, type Pages } from "./page-ranges.ts";
import { resolveInputPath } from "./paths.ts";
import { readPageHeaders, tooManyPages } from "./pdf.ts";
import type { RenderedFile } from "./renderer/client.ts";
import { withStyleSheets } from "./style-sheets.ts";

/** An image whose header has been checked. Its pixels come from `decode`. */
export interface Source extends Header {
  /** The file's name, "inline image", "pasted image 2" or "clipboard image". */
  name: string;
  /** Absolute. Only a file has one. */
  path?: string;
  /** Of a PDF, counted from 1. */
  page?: number;
  /** Of the file. Each page of a PDF has one of its own. */
  sha256: string;
  /** Of the PDF that a page is in. */
  fileSha256?: string;
  /** Exactly the bytes that were hashed, or an error. */
  bytes: () => Promise<Buffer>;
}

export interface Reading {
  pages?: Pages;
  signal?: AbortSignal;
}

/** How many bytes of files one call keeps in memory, shared equally between its inputs. */
const keptPerCall = 128 * 1024 * 1024;
const reading = new PQueue({ concurrency: 2 });

/** `input` is a path in any form that `resolveInputPath` takes, a data URL, or "clipboard". */
export async function readSource(input: string, cwd: string, options?: Reading): Promise<Source> {
  const [source, ...more] = await readSources([input], cwd, options);
  if (more.length === 0) return source!;
  const message = `${source!.path} gives ${more.length + 1} pages, and this takes one image.`;
  throw new VisionError("INVALID_REQUEST", message, {
    manual_action: "Choose one page with options.pages, or export it as PNG.",
  });
}

/** One for each image, and for each page of a PDF. When several are bad, the error is the first's. */
export async function readSources(
  inputs: string[],
  cwd: string,
  options: Reading = {},
): Promise<Source[]> {
  const share = keptPerCall / inputs.length;
  const reads = inputs.map((input) => reading.add(() => read(input, cwd, share, options)));
  await Promise.allSettled(reads);
  const sources = (await Promise.all(reads)).flat();
  const hasPages = sources.some(({ page }) => page);
  if (options.pages !== undefined && !hasPages) {
    throw new VisionError("INVALID_REQUEST", "options.pages: no input is a PDF.");
  }
  if (hasPages && sources.length > mostPages) {
    throw tooManyPages(`The inputs have ${sources.length} pages and images`);
  }
  return sources;
}

/** The name and hash of a whole file, however many pages it has. */
export async function identify(input: string, cwd: string) {
  const { name, path, content } = await contentOf(input, cwd);
  if (containerOf(content) !== "pdf") await readHeader(content, path ?? `The ${name}`);
  return { name, sha256: hash("sha256", content) };
}

export function fileOf({
  name,
  path,
  page,
  sha256,
  fileSha256 = sha256,
  bytes,
}: Source): RenderedFile {
  const label = path ? `${page ? `Page ${page} of ` : ""}${path}` : `The ${name}`;
  return { label, sha256: fileSha256, bytes };
}

async function read(
  input: string,
  cwd: string,
  mostKept: number,
  { pages, signal }: Reading,
): Promise<Source[]> {
  if (signal?.aborted) throw cancellation();
  const { name, path, content } = await contentOf(input, cwd);
  const [label, sha256] = [path ?? `The ${name}`, hash("sha256", content)];
  // A screenshot is often overwritten in place while a job waits, so its bytes are kept.
  const bytes = path && content.length > mostKept ? readAgain(path, sha256) : keep(content);
  if (containerOf(content) !== "pdf") {
    return [{ name, path, sha256, ...(await readHeader(content, label, signal)), bytes }];
  }
  const headers = await readPageHeaders({ label, sha256, bytes: keep(content) }, pages, signal);
  return headers.map((header) => ({
    name: `${name}, page ${header.page}`,
    path,
    sha256: pageHash(sha256, header.page),
    fileSha256: sha256,
    ...header,
    bytes,
  }));
}

async function contentOf(input: string, cwd: string) {
  if (isDataUrl(input)) return { name: nameOfDataUrl(input), content: readDataUrl(input) };
  if (input === clipboardInput) return { name: "clipboard image", content: await readClipboard() };
  const path = await resolveInputPath(input, cwd);
  return { name: basename(path), path, content: await contentOfFile(path) };
}

async function contentOfFile(path: string): Promise<Buffer> {
  const content = await readImageFile(path);
  return containerOf(content) === "svg" ? withStyleSheets(content, path) : content;
}

function keep(content: Buffer): Source["bytes"] {
  return () => Promise.resolve(content);
}

function readAgain(path: string, sha256: string): Source["bytes"] {
  return async () => {
    const content = await contentOfFile(path);
    if (hash("sha256", content) === sha256) return content;
    throw new VisionError("INPUT_NOT_FOUND", `${path} changed while the call was reading it.`, {
      manual_action: "Make the call again, and leave the file alone until it returns.",
    });
  };
}
