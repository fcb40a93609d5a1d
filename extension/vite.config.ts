import { defineConfig } from "vite";
import { crx } from "@crxjs/vite-plugin";
import { join } from "node:path";
import { buildConstants } from "../build-constants.ts";
import manifest from "../manifest.json" with { type: "json" };
import packageJson from "../package.json" with { type: "json" };

export default defineConfig({
  root: join(import.meta.dirname, ".."),
  define: buildConstants,
  publicDir: "extension/public",
  logLevel: "warn",
  plugins: [crx({ manifest: { ...manifest, version: packageJson.version } })],
  build: { outDir: "dist/extension", license: { fileName: "THIRD-PARTY-LICENSES.md" } },
});
