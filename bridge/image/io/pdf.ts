import { VisionError } from "../../../shared/errors.ts";
import type { Header } from "./header.ts";
import { mostPages, parsePages, type Pages } from "./page-ranges.ts";
import { render, type RenderedFile } from "./renderer/client.ts";
import { readInTime } from "./failures.ts";

/** The header of each page that was asked for. No page is left out in silence. */
export async function readPageHeaders(
  file: RenderedFile,
  pages: Pages = "1-",
  signal?: AbortSignal,
) {
  const ranges = parsePages(pages)!;
  const { sizes, pageCount = 0 } = await readInTime(file.label, signal, (limit) =>
    render({ do: "measure pdf", ranges }, file, limit),
  );
  const has = `${file.label} has ${pageCount} page${pageCount === 1 ? "" : "s"}`;
  const beyond = ranges.map(({ first, last }) => last ?? first).find((page) => page > pageCount);
  if (beyond)
    throw new VisionError("INVALID_REQUEST", `options.pages: ${has}, and no page ${beyond}.`);
  if (sizes.length > mostPages) throw tooManyPages(has);
  return sizes.map(({ page, ...size }): Header & { page: number } => {
    return { format: "pdf", ...size, page: page!, lossless: true };
  });
}

export function tooManyPages(found: string): VisionError {
  return new VisionError("INPUT_TOO_LARGE", `${found}, and one call takes ${mostPages}.`, {
    manual_action: 'Choose pages with options.pages, such as "1-10".',
  });
}
