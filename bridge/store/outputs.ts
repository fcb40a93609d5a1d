import { hash } from "node:crypto";
import * as z from "zod";
import { collection } from "./collection.ts";

const output = {
  path: z.string(),
  /** Of the file as we wrote it. Once someone has changed it, it is theirs. */
  sha256: z.string(),
  /** The hashes of the images that it was made from. */
  sources: z.array(z.string()),
};
export type Output = z.infer<z.ZodObject<typeof output>>;

/** One record for each picture that we wrote, in the data folder or outside it. */
export const outputs = collection("outputs", output);

export function outputId({ path, sha256 }: Pick<Output, "path" | "sha256">): string {
  return `output_${hash("sha256", `${sha256} ${path}`).slice(0, 16)}`;
}
