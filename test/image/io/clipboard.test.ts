import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { readClipboard } from "../../../bridge/image/io/clipboard.ts";
import { builtCli, exampleImage } from "../../e2e/rig.ts";
import { write } from "../../install/agents/account.ts";
import { scratchFolder } from "../../scratch.ts";
import { hasProgram, startScreen } from "../../screen.ts";

test.skipIf(!hasProgram("Xvfb") || !hasProgram("xclip"))(
  "a copied image is an input, and copied text is not read",
  async () => {
    const screen = await startScreen();
    onTestFinished(screen.close);
    const env = {
      PATH: process.env.PATH,
      DISPLAY: screen.display,
      DS_VISION_DATA_DIR: scratchFolder(),
    };
    const copy = (input, type) =>
      execFileSync("xclip", ["-selection", "clipboard", "-t", type], {
        env,
        input,
        stdio: ["pipe", "ignore", "ignore"],
      });
    const measure = () =>
      new Promise((resolve) => {
        execFile(
          process.execPath,
          [builtCli, "measure", "size", "clipboard"],
          { env },
          (_, stdout) => resolve(JSON.parse(stdout)),
        );
      });

    copy(readFileSync(exampleImage), "image/png");
    expect(await measure()).toMatchObject({ w: 1280, h: 800 });
    copy(`${pathToFileURL(exampleImage).href}\r\n`, "text/uri-list");
    expect(await measure()).toMatchObject({ w: 1280, h: 800 });
    copy("a password", "UTF8_STRING");
    expect((await measure()).error.message).toBe("The clipboard holds no image.");
  },
);

test.each([
  ["darwin", {}, { osascript: ["\n", "«data PNGf89504E47»\n"] }],
  ["win32", {}, { "powershell.exe": ["iVBORw==,\r\n"] }],
  [
    "linux",
    { WAYLAND_DISPLAY: "w" },
    { "wl-paste": ["text/html\nimage/png\n", Buffer.from("89504e47", "hex")] },
  ],
  [
    "linux",
    { WAYLAND_DISPLAY: "w", DISPLAY: ":0" },
    { xclip: ["image/png", Buffer.from("89504e47", "hex")] },
  ],
])(
  "on %s with %j the program's output becomes the image's bytes",
  async (platform, env, outputs) => {
    const run = async (program) => {
      if (!outputs[program]) throw Object.assign(new Error("missing"), { code: "ENOENT" });
      return Buffer.from(outputs[program].shift());
    };
    expect((await readClipboard(platform, env, run)).toString("hex")).toBe("89504e47");
  },
);

test("with no display the error says what is needed", async () => {
  await expect(readClipboard("linux", {})).rejects.toMatchObject({
    details: { manual_action: expect.stringContaining("xclip") },
  });
});

test("a file copied in Finder or Explorer gives that file, and not its icon", async () => {
  const path = write(join(scratchFolder(), "截图, 1.png"), "the file");
  const finder = async (...args) =>
    Buffer.from(args.includes("JavaScript") ? `${path}\n` : "«data PNGf1C04»");
  const explorer = async () => Buffer.from(`,${Buffer.from(path).toString("base64")}\r\n`);
  const wsl = { PATH: join(write(join(scratchFolder(), "wslpath"), "", 0o755), "..") };
  expect(String(await readClipboard("darwin", {}, finder))).toBe("the file");
  expect(String(await readClipboard("win32", {}, explorer))).toBe("the file");
  expect(String(await readClipboard("linux", wsl, explorer))).toBe("the file");
});

test("of several copied files none is guessed at", async () => {
  const finder = async () => Buffer.from("/a.png\n/b.png\n");
  await expect(readClipboard("darwin", {}, finder)).rejects.toMatchObject({
    details: { files: ["/a.png", "/b.png"] },
  });
});
