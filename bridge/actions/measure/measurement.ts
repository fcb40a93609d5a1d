import type { Warning } from "../../../shared/warning.ts";
import type { Result } from "../../jobs/job.ts";
import type { Raster } from "../../image/pixels/raster.ts";
import type { Options } from "./options.ts";

export interface Tools {
  warn: (warning: Warning) => void;
  /** Writes a picture where `out` says, or else to a new file, and returns its path. */
  write: (picture: Raster) => Promise<string>;
}

/** One operation: what it takes, and how it turns pixels into a result. */
export interface Measurement {
  images: 0 | 1 | 2;
  /** Any other option is refused, since ignoring one would answer another question. */
  takes: (keyof Options)[];
  run(options: Options, tools: Tools, ...images: Raster[]): Result | Promise<Result>;
}
