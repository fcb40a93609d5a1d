// Real hosts and real installs, which need the npm registry and so stay out of `npm test`:
//
//   npm run build && npx vitest run -c test/real-agents/vitest.config.ts
//
// PATH must lead to Node 22 or later and to the hosts: @anthropic-ai/claude-code, @openai/codex,
// @google/gemini-cli, opencode-ai, and @deepseek-ai/dsh with pnpm. One that is absent is skipped.
// tmux is needed to paste into the terminal hosts. dsh is 0.1.0-rc.8, which starts only with pnpm
// overrides that hold @deepseek-ai/cordis at 4.0.1 and its plugins at hmr 1.0.16, include 1.0.6,
// loader 1.0.2, timer 1.1.3 and group 1.0.1. SCREENSHOTS names a folder for pictures of its page.
// Each runs in an empty home, with a dummy key, against a scripted model on loopback.
import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: join(import.meta.dirname, "../.."),
  test: {
    include: ["test/real-agents/*.check.ts"],
    testTimeout: 600_000,
    hookTimeout: 60_000,
    fileParallelism: false,
    reporters: "verbose",
  },
});
