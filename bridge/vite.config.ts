import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vite";
import { buildConstants } from "../build-constants.ts";
import packageJson from "../package.json" with { type: "json" };
import { builtName, readerFiles, require } from "./image/text/files.ts";

// One bundle starts twice as fast as the packages it is made of. Only `dependencies`, which hold
// native code or read their own files, stay outside it.
export default defineConfig({
  root: join(import.meta.dirname, ".."),
  define: buildConstants,
  logLevel: "warn",
  plugins: [
    {
      name: "mark-as-commonjs",
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "package.json", source: '{"type":"commonjs"}' });
      },
    },
    {
      name: "copy-tesseract",
      generateBundle() {
        for (const file of Object.values(readerFiles)) {
          const source = readFileSync(require.resolve(file));
          this.emitFile({ type: "asset", fileName: builtName(file), source });
        }
      },
    },
  ],
  ssr: {
    noExternal: true,
    external: Object.keys(packageJson.dependencies),
    // The UMD build of jsonc-parser loads its parts in a way that no bundler follows.
    resolve: { mainFields: ["module", "main"] },
  },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/bridge",
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    rolldownOptions: {
      input: {
        cli: "bridge/cli/main.ts",
        dsh: "bridge/dsh/main.ts",
        opencode: "bridge/mcp/opencode-plugin.ts",
        host: "bridge/native-host/main.ts",
        reader: "bridge/image/text/worker.ts",
        renderer: "bridge/image/io/renderer/main.ts",
      },
      output: {
        // Node loads CommonJS faster than modules, sharp included.
        format: "cjs",
        dynamicImportInCjs: false,
        entryFileNames: "[name].js",
        // Chunks stay beside the entries, so that all code finds the package from its own address.
        chunkFileNames: "[name]-[hash].js",
      },
    },
  },
});
