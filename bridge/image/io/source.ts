import { hash } from "node:crypto";
import { basename } from "node:path";
import PQueue from "p-queue";
import { VisionError } from "../../../shared/errors.ts";
import { isDataUrl, readDataUrl, readImageFile } from "./bytes.ts";
import { clipboardInput, readClipboard } from "./clipboard.ts";
import type { Pages } from "./fields.ts";
import { readHeader, type Header } from "./header.ts";
import { resolveInputPath } from "./paths.ts";

/** An image whose header has been checked. Its pixels come from `decode`. */
export interface Source extends Header {
  /** The file's name, "inline image" or "clipboard image". */
  name: string;
  /** Absolute. Only a file has one. */
  path?: string;
  /** Of a PDF, counted from 1. */
  page?: number;
  /** Of the file. Each page of a PDF has one of its own. */
  sha256: string;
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
export function readSource(input: string, cwd: string): Promise<Source> {
  return reading.add(() => read(input, cwd, keptPerCall));
}

/** When several inputs are bad, the error is that of the first. */
export async function readSources(
  inputs: string[],
  cwd: string,
  { pages }: Reading = {},
): Promise<Source[]> {
  if (pages !== undefined)
    throw new VisionError("INVALID_REQUEST", "options.pages: no input is a PDF.");
  const share = keptPerCall / inputs.length;
  const reads = inputs.map((input) => reading.add(() => read(input, cwd, share)));
  await Promise.allSettled(reads);
  return Promise.all(reads);
}

async function read(input: string, cwd: string, mostKept: number): Promise<Source> {
  const { name, path, content } = await contentOf(input, cwd);
  const header = await readHeader(content, path ?? `The ${name}`);
  const sha256 = hash("sha256", content);
  // A screenshot is often overwritten in place while a job waits, so its bytes are kept.
  const bytes = path && content.length > mostKept ? readAgain(path, sha256) : keep(content);
  return { name, path, sha256, ...header, bytes };
}

async function contentOf(input: string, cwd: string) {
  if (isDataUrl(input)) return { name: "inline image", content: readDataUrl(input) };
  if (input === clipboardInput) return { name: "clipboard image", content: await readClipboard() };
  const path = await resolveInputPath(input, cwd);
  return { name: basename(path), path, content: await readImageFile(path) };
}

function keep(content: Buffer): Source["bytes"] {
  return () => Promise.resolve(content);
}

function readAgain(path: string, sha256: string): Source["bytes"] {
  return async () => {
    const content = await readImageFile(path);
    if (hash("sha256", content) === sha256) return content;
    throw new VisionError("INPUT_NOT_FOUND", `${path} changed while the call was reading it.`, {
      manual_action: "Make the call again, and leave the file alone until it returns.",
    });
  };
}
