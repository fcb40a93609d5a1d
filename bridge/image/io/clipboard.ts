import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { VisionError } from "../../../shared/errors.ts";
import { isMissing } from "../../store/files.ts";

export const clipboardInput = "clipboard";

type Run = (program: string, ...args: string[]) => Promise<Buffer>;
/** Gives no bytes when the clipboard holds no image. None of them ever asks for text. */
type Reader = (run: Run) => Promise<Buffer | undefined>;

const imageTypes = ["png", "tiff", "bmp", "webp", "jpeg", "gif"].map((type) => `image/${type}`);

/** A selection's owner may hand over text for any type that is asked, so its list comes first. */
function selectionReader(program: string, list: string[], read: string[]): Reader {
  return async (run) => {
    const offered = String(await run(program, ...list)).split(/\s+/);
    const type = imageTypes.find((known) => offered.includes(known));
    return type ? run(program, ...read, type) : undefined;
  };
}

const xclip = ["-selection", "clipboard", "-o", "-t"];
const powershell = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing
$png = [Windows.Forms.Clipboard]::GetData('PNG')
if (-not $png) {
  $png = New-Object IO.MemoryStream
  $image = [Windows.Forms.Clipboard]::GetImage()
  if ($image) { $image.Save($png, [Drawing.Imaging.ImageFormat]::Png) }
}
[Convert]::ToBase64String($png.ToArray())`;

const readers = {
  wayland: selectionReader("wl-paste", ["--list-types"], ["--type"]),
  x11: selectionReader("xclip", [...xclip, "TARGETS"], xclip),
  macos: async (run) => {
    const literal = String(await run("osascript", "-e", "the clipboard as «class PNGf»"));
    return Buffer.from(/PNGf([\dA-F]*)/.exec(literal)?.[1] ?? "", "hex");
  },
  windows: async (run) => {
    const script = Buffer.from(powershell, "utf16le").toString("base64");
    return Buffer.from(
      String(await run("powershell.exe", "-NoProfile", "-STA", "-EncodedCommand", script)),
      "base64",
    );
  },
} satisfies Record<string, Reader>;

function readersFor(platform: string, env: NodeJS.ProcessEnv): Reader[] {
  if (platform === "darwin") return [readers.macos];
  if (platform === "win32") return [readers.windows];
  return [...(env.WAYLAND_DISPLAY ? [readers.wayland] : []), ...(env.DISPLAY ? [readers.x11] : [])];
}

const runProgram: Run = async (program, ...args) => {
  const limits = {
    encoding: "buffer",
    maxBuffer: 200 * 1024 * 1024,
    timeout: 10_000,
    windowsHide: true,
  } as const;
  return (await promisify(execFile)(program, args, limits)).stdout;
};

/** The image that the user has just copied. */
export async function readClipboard(
  platform: string = process.platform,
  env = process.env,
  run = runProgram,
): Promise<Buffer> {
  for (const reader of readersFor(platform, env)) {
    // Each of these programs fails when the clipboard is empty.
    const bytes = await reader(run).catch((error: unknown) =>
      isMissing(error) ? null : undefined,
    );
    if (bytes === null) continue;
    if (bytes?.length) return bytes;
    throw new VisionError("INPUT_NOT_AN_IMAGE", "The clipboard holds no image.", {
      manual_action: "Ask the user to copy the picture itself again, or for the path of its file.",
    });
  }
  throw new VisionError("INPUT_NOT_FOUND", "The clipboard cannot be read from this process.", {
    manual_action:
      "Pass a file's path. On Linux the clipboard needs xclip or wl-clipboard, and a display, which `ds-vision setup` records.",
  });
}
