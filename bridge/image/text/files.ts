import { createRequire } from "node:module";
import { basename, join } from "node:path";

/** All that the reader takes from other packages, which are ten times as large. */
export const readerFiles = {
  core: "tesseract.js-core/tesseract-core-simd-lstm.js",
  wasm: "tesseract.js-core/tesseract-core-simd-lstm.wasm",
  licence: "tesseract.js-core/LICENSE",
  eng: "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz",
  chi_sim: "@tesseract.js-data/chi_sim/4.0.0_best_int/chi_sim.traineddata.gz",
};

/** Where the build puts one of them, beside the bundle. */
export const builtName = (file: string) => `tesseract/${basename(file)}`;

export const isSource = import.meta.filename.endsWith(".ts");
export const require = createRequire(import.meta.filename);

export function pathOf(name: keyof typeof readerFiles): string {
  const file = readerFiles[name];
  return isSource ? require.resolve(file) : join(import.meta.dirname, builtName(file));
}
