import { join } from "node:path";
import { defineConfig } from "vite";

// dsh's page takes a plugin as one script that registers a CommonJS factory, and lends it React.
export default defineConfig({
  root: join(import.meta.dirname, ".."),
  logLevel: "warn",
  // The page has no development runtime for JSX.
  oxc: { jsx: { runtime: "automatic", development: false } },
  build: {
    outDir: "dist/dsh",
    lib: { entry: "dsh/client/main.tsx", formats: ["cjs"], fileName: () => "client.js" },
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    rolldownOptions: {
      external: ["react", "react/jsx-runtime"],
      output: {
        postBanner:
          'window.__ModuleLoader__.load({ id: "ds-vision", factory(require) { const exports = {};',
        postFooter: "return exports; } });",
      },
    },
  },
});
