// The options that the actions which read or write pictures share. No heavy code loads here.
import * as z from "zod";
import { mostPages, parsePages } from "./page-ranges.ts";

export const overwrite = z
  .boolean()
  .optional()
  .describe("Let out replace a file that DS-VISION did not write.");

export const pages = z
  .union([z.string().max(500), z.int(), z.array(z.int()).max(mostPages)])
  .refine(parsePages, 'expected pages counted from 1, such as 3, "1-4,9" or "7-"')
  .optional()
  .describe(
    `Pages of a PDF, such as 3 or "1-4,9". Each is one image. Default: all, up to ${mostPages}.`,
  );
