import { defineConfig } from "vitest/config";
import { buildConstants } from "./build-constants.ts";

export default defineConfig({
  define: buildConstants,
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Browser tests mostly wait, so even two cores keep three files busy.
    maxWorkers: 3,
  },
});
