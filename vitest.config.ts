import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Browser tests mostly wait, so even two cores keep three files busy.
    maxWorkers: 3,
  },
});
