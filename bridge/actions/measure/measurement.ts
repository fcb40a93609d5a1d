import type { Warning } from "../../../shared/warning.ts";
import type { Source } from "../../image/io/source.ts";
import type { FlatRaster } from "../../image/io/transparency.ts";
import type { Context } from "../../jobs/job.ts";
import type { Options } from "./options.ts";

export interface Tools {
  sources: Source[];
  signal: AbortSignal;
  context: Context;
  warn: (warning: Warning) => void;
  /** Writes a PNG or an SVG where `out` says, or else to a new file, and returns its path. */
  write: (picture: Buffer, format?: "svg") => Promise<string>;
}

/** One operation: what it takes, and how it turns pixels into a result. */
export interface Measurement<Output extends object> {
  images: 0 | 1 | 2;
  /** It reads all the pages of a PDF from `sources`, and is given only the first decoded. */
  everyPage?: boolean;
  /** Any other option is refused, since ignoring one would answer another question. */
  takes: (keyof Options)[];
  /** It may take seconds, and so runs as a job. */
  slow?: boolean;
  run(options: Options, tools: Tools, ...images: FlatRaster[]): Output | Promise<Output>;
}
