import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { resolveInputPath, resolveOutputPath } from "../../../bridge/image/io/paths.ts";
import { write } from "../../install/agents/account.ts";
import { scratchFolder } from "../../scratch.ts";

afterEach(() => vi.unstubAllEnvs());

test.each([
  "C:\\Users\\李\\my shot.png",
  '"C:\\Users\\李\\my shot.png"',
  "C:/Users/李/my shot.png",
  "file:///C:/Users/%E6%9D%8E/my%20shot.png",
])("under WSL, %s is found on its mounted drive", async (input) => {
  const root = scratchFolder();
  const path = write(join(root, "c/Users/李/my shot.png"), "");
  const script = `#!/bin/sh\nprintf '%s\\n' "${root}/c\${2#C:}" | tr '\\\\' /`;
  write(join(root, "wslpath"), script, 0o755);
  vi.stubEnv("PATH", `${root}:${process.env.PATH}`);
  expect([await resolveInputPath(input, "/"), resolveOutputPath(input, "/")]).toEqual([path, path]);
});

test("elsewhere a Windows path is named as one, and becomes no file's name", async () => {
  vi.stubEnv("PATH", scratchFolder());
  await expect(resolveInputPath("C:\\a.png", "/")).rejects.toThrow("is a Windows path");
  expect(() => resolveOutputPath("C:\\a.png", "/")).toThrow("is a Windows path");
});
