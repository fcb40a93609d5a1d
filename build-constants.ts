import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import packageJson from "./package.json" with { type: "json" };

const root = import.meta.dirname;
const sources = ["bridge", "extension", "shared", "skill", "dsh"]
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .sort();

const hash = createHash("sha256").update(JSON.stringify(packageJson));
for (const path of [join(root, "manifest.json"), ...sources]) hash.update(readFileSync(path));

/** The values behind shared/build.ts, for both builds and for the tests. */
export const buildConstants = {
  BUILD_ID: JSON.stringify(hash.digest("hex").slice(0, 12)),
  VERSION: JSON.stringify(packageJson.version),
};
