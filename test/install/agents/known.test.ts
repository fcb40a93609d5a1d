import { realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { knownAgents } from "../../../bridge/install/agents/known.ts";
import { describeServer } from "../../../bridge/install/agents/server.ts";
import { scratchFolder } from "../../scratch.ts";
import { write } from "./account.ts";

function files(platform, home, env = {}, existing: string[] = []) {
  const agents = knownAgents({ platform, home, env, exists: (path) => existing.includes(path) });
  return Object.fromEntries(Object.entries(agents).map(([name, { file }]) => [name, file]));
}

describe("where agents keep their settings", () => {
  test("on macOS", () => {
    expect(files("darwin", "/Users/li")).toMatchObject({
      "claude-code": "/Users/li/.claude.json",
      "claude-desktop": "/Users/li/Library/Application Support/Claude/claude_desktop_config.json",
      vscode: "/Users/li/Library/Application Support/Code/User/mcp.json",
      opencode: "/Users/li/.config/opencode/opencode.jsonc",
    });
  });

  test("on Windows", () => {
    expect(files("win32", "C:\\Users\\李", { APPDATA: "D:\\Roaming" })).toMatchObject({
      "claude-desktop": "D:\\Roaming\\Claude\\claude_desktop_config.json",
      vscode: "D:\\Roaming\\Code\\User\\mcp.json",
      cursor: "C:\\Users\\李\\.cursor\\mcp.json",
      cline: "C:\\Users\\李\\.cline\\data\\settings\\cline_mcp_settings.json",
    });
  });

  const [packaged, shared] = [
    "C:\\L\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude",
    "C:\\R\\Claude",
  ];
  const fileIn = (folder) => `${folder}\\claude_desktop_config.json`;
  test.each([
    ["its own file", [packaged, shared], packaged],
    ["the shared file, which a new one would hide", [shared], shared],
    ["no file yet", [], packaged],
  ])("the packaged Claude Desktop has %s", (_, withFiles, chosen) => {
    const existing = [packaged, shared, ...withFiles.map(fileIn)];
    const env = { APPDATA: "C:\\R", LOCALAPPDATA: "C:\\L" };
    expect(files("win32", "C:\\U", env, existing)["claude-desktop"]).toBe(fileIn(chosen));
  });

  test.each([
    [{ CLINE_DIR: "/a" }, "/a/data"],
    [{ CLINE_DIR: "/a", CLINE_DATA_DIR: "/b" }, "/b"],
  ])("Cline with %j", (env, data) => {
    expect(files("linux", "/home/li", env).cline).toBe(`${data}/settings/cline_mcp_settings.json`);
  });

  test("an agent's own variable moves them", () => {
    const env = {
      CLAUDE_CONFIG_DIR: "/a",
      CODEX_HOME: "/b",
      GEMINI_CLI_HOME: "/c",
      DSH_HOME: "/d",
      XDG_CONFIG_HOME: "/e",
      CLINE_MCP_SETTINGS_PATH: "/f.json",
    };
    expect(files("linux", "/home/li", env, ["/e/opencode/opencode.json"])).toMatchObject({
      "claude-code": "/a/.claude.json",
      codex: "/b/config.toml",
      gemini: "/c/.gemini/settings.json",
      dsh: "/d/cordis.patch.yml",
      opencode: "/e/opencode/opencode.json",
      vscode: "/e/Code/User/mcp.json",
      cline: "/f.json",
    });
  });
});

describe("what is recorded for the server", () => {
  const recorded = (env) => describeServer("/data", { PATH: "/nowhere", ...env }, "/bin/node").env;

  test("programs are found now, since an agent's PATH may be bare", () => {
    const ffmpeg = write(join(scratchFolder(), "ffmpeg"), "", 0o755);
    const brave = write(join(dirname(ffmpeg), "brave"), "", 0o755);
    expect(recorded({ PATH: dirname(ffmpeg), DS_VISION_BROWSER: "brave" })).toEqual({
      DS_VISION_DATA_DIR: "/data",
      ELECTRON_RUN_AS_NODE: "1",
      DS_VISION_FFMPEG: ffmpeg,
      DS_VISION_BROWSER: brave,
    });
  });

  test("the display is, and no key or other variable", () => {
    const display = { DISPLAY: ":0", WAYLAND_DISPLAY: "wayland-0", XDG_RUNTIME_DIR: "/run/user/1" };
    expect(recorded({ ...display, OPENAI_API_KEY: "k", HOME: "/h" })).toEqual({
      DS_VISION_DATA_DIR: "/data",
      ELECTRON_RUN_AS_NODE: "1",
      ...display,
    });
  });

  test.each([
    ["/home/li/.Xauthority", true],
    ["/run/user/1/gdm/Xauthority", true],
    ["/run/user/1/.mutter-Xwaylandauth.K3X9Z2", false],
    ["/tmp/xauth_aBcDeF", false],
  ])("XAUTHORITY=%s only if the name outlasts a login", (XAUTHORITY, lasts) => {
    expect("XAUTHORITY" in recorded({ XAUTHORITY })).toBe(lasts);
  });

  test.each([
    ["/opt/homebrew/Cellar/node/24.1.0/bin/node", "/opt/homebrew/opt/node/bin/node"],
    ["/usr/local/Cellar/node@22/22.12.0_1/bin/node", "/usr/local/opt/node@22/bin/node"],
    ["/snap/node/9876/bin/node", "/snap/node/current/bin/node"],
    ["/usr/bin/node", "/usr/bin/node"],
  ])("Node at %s is named by a path that outlasts its upgrade", (node, lasting) => {
    expect(describeServer("/data", {}, node).command).toBe(lasting);
  });

  test("fnm's link for one shell is followed to the version that it stands for", () => {
    const root = realpathSync(scratchFolder());
    const node = write(join(root, "node-versions/v24/node"), "");
    const link = join(dirname(write(join(root, "fnm_multishells/other"), "")), "41_17");
    symlinkSync(dirname(node), link);
    expect(describeServer("/data", {}, join(link, "node")).command).toBe(node);
  });
});
