import { existsSync, readFileSync } from "node:fs";

// Captures of the site and recorded calls are not ours to ship. Tests that read them skip unless
// they are in a `shared` folder beside the checkout.
const folder = new URL("../../shared/", import.meta.url);

export const hasReference = existsSync(new URL("deepseek/", folder));

export function readReference(path: string) {
  return readFileSync(new URL(path, folder), "utf8");
}
