import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

// Captures of the site and recorded calls are not ours to ship. Tests that read them skip unless
// they are in a `shared` folder beside the checkout.
const folder = new URL("../../shared/", import.meta.url);

export const hasReference = existsSync(new URL("deepseek/", folder));

export function referencePath(path: string) {
  return fileURLToPath(new URL(path, folder));
}

export function readReference(path: string) {
  return readFileSync(referencePath(path), "utf8");
}
