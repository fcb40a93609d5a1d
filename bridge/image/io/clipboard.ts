import { execFile } from "node:child_process";
import { promisify } from "node:util";
import which from "which";
import { VisionError } from "../../../shared/errors.ts";
import { isMissing } from "../../store/files.ts";
import { readImageFile } from "./bytes.ts";
import { resolveInputPath } from "./paths.ts";

export const clipboardInput = "clipboard";

type Run = (program: string, ...args: string[]) => Promise<Buffer>;
/** Gives a picture's bytes, or the files that were copied. None of them ever asks for text. */
type Reader = (run: Run) => Promise<Buffer | string[]>;

const imageTypes = ["png", "tiff", "bmp", "webp", "jpeg", "gif"].map((type) => `image/${type}`);
const linesOf = (output: Buffer) => String(output).split(/\r?\n/).filter(Boolean);

/** A selection's owner may hand over text for any type that is asked, so its list comes first. */
function selectionReader(program: string, list: string[], read: string[]): Reader {
  return async (run) => {
    const offered = String(await run(program, ...list)).split(/\s+/);
    const type = imageTypes.find((known) => offered.includes(known));
    if (type) return run(program, ...read, type);
    if (!offered.includes("text/uri-list")) return [];
    const addresses = linesOf(await run(program, ...read, "text/uri-list"));
    return addresses.filter((address) => address.startsWith("file:"));
  };
}

const xclip = ["-selection", "clipboard", "-o", "-t"];
const finderFiles = `ObjC.import("AppKit");
(ObjC.deepUnwrap($.NSPasteboard.generalPasteboard.propertyListForType("NSFilenamesPboardType")) || []).join("\\n")`;
/** Base64 either way, so that the console's code page changes no name. */
const powershell = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing
$png = [Windows.Forms.Clipboard]::GetData('PNG')
if (-not $png) {
  $png = New-Object IO.MemoryStream
  $image = [Windows.Forms.Clipboard]::GetImage()
  if ($image) { $image.Save($png, [Drawing.Imaging.ImageFormat]::Png) }
}
$files = @([Windows.Forms.Clipboard]::GetFileDropList()) -join [char]10
[Convert]::ToBase64String($png.ToArray()) + ',' + [Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes($files))`;

const readers = {
  wayland: selectionReader("wl-paste", ["--list-types"], ["--no-newline", "--type"]),
  x11: selectionReader("xclip", [...xclip, "TARGETS"], xclip),
  macos: async (run) => {
    // Beside a copied file, the picture on the clipboard is its icon.
    const files = linesOf(await run("osascript", "-l", "JavaScript", "-e", finderFiles));
    if (files.length > 0) return files;
    const literal = String(await run("osascript", "-e", "the clipboard as «class PNGf»"));
    return Buffer.from(/PNGf([\dA-F]*)/.exec(literal)?.[1] ?? "", "hex");
  },
  windows: async (run) => {
    const script = Buffer.from(powershell, "utf16le").toString("base64");
    const output = await run("powershell.exe", "-NoProfile", "-STA", "-EncodedCommand", script);
    const [image = "", files = ""] = String(output).split(",");
    return image ? Buffer.from(image, "base64") : linesOf(Buffer.from(files, "base64"));
  },
} satisfies Record<string, Reader>;

function readersFor(platform: string, env: NodeJS.ProcessEnv): Reader[] {
  if (platform === "darwin") return [readers.macos];
  if (platform === "win32") return [readers.windows];
  // Under WSL, the user copies things in Windows.
  const isWsl = which.sync("wslpath", { nothrow: true, path: env.PATH });
  return [
    ...(isWsl ? [readers.windows] : []),
    ...(env.WAYLAND_DISPLAY ? [readers.wayland] : []),
    ...(env.DISPLAY ? [readers.x11] : []),
  ];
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

/** The picture, or the picture's file, that the user has just copied. */
export async function readClipboard(
  platform: string = process.platform,
  env = process.env,
  run = runProgram,
): Promise<Buffer> {
  for (const reader of readersFor(platform, env)) {
    // Each of these programs fails when the clipboard is empty.
    const held = await reader(run).catch((error: unknown) => (isMissing(error) ? undefined : []));
    if (!held) continue;
    if (held.length > 0) return Array.isArray(held) ? readCopiedFile(held) : held;
    throw new VisionError("INPUT_NOT_AN_IMAGE", "The clipboard holds no image.", {
      manual_action: "Ask the user to copy the picture itself again, or for the path of its file.",
    });
  }
  throw new VisionError("INPUT_NOT_FOUND", "The clipboard cannot be read from this process.", {
    manual_action:
      "Pass a file's path. On Linux the clipboard needs xclip or wl-clipboard, and a display, which `ds-vision setup` records.",
  });
}

async function readCopiedFile(files: string[]): Promise<Buffer> {
  if (files.length === 1) return readImageFile(await resolveInputPath(files[0]!, "/"));
  const message = `The clipboard holds ${files.length} files, and one input is one image.`;
  throw new VisionError("INVALID_REQUEST", message, {
    manual_action: "Pass the ones that you mean in inputs.",
    files: files.slice(0, 50),
  });
}
