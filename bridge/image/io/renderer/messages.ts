// What passes between a process and the renderer that it starts.
import type { PageRange } from "../page-ranges.ts";
import type { Size } from "../sight.ts";

/** Each is about the file that the renderer was last given. */
export type Request =
  | { do: "measure svg" }
  | { do: "measure pdf"; ranges: PageRange[] }
  | { do: "draw svg"; size: Size }
  | { do: "draw pdf"; size: Size; page: number }
  | { do: "draw heic"; page: number };

export interface Report {
  /** Of the picture, or of each page that was asked for and exists. */
  sizes: (Size & { page?: number })[];
  pageCount?: number;
  /** The parts that a viewer would show and the renderer does not. */
  undrawn?: string[];
}

/** A report, and for a drawing its pixels, four bytes each. */
export type Rendered = Report & { data?: Uint8Array };

export type Reply =
  /** Pixels travel in parts, so that neither side holds a large picture more than once. */
  | { type: "pixels"; part: Uint8Array; at: number; length: number }
  | { type: "done"; report: Report }
  | { type: "failed"; name: string; message: string };

export const mostRendererBytes = 2 * 1024 ** 3;
