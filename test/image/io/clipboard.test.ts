import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { readClipboard } from "../../../bridge/image/io/clipboard.ts";
import { builtCli, exampleImage } from "../../e2e/rig.ts";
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
    copy("a password", "UTF8_STRING");
    expect((await measure()).error.message).toBe("The clipboard holds no image.");
  },
);

test.each([
  ["darwin", {}, { osascript: ["«data PNGf89504E47»\n"] }],
  ["win32", {}, { "powershell.exe": ["iVBORw==\r\n"] }],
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
