import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { win32 } from "node:path";
import { promisify } from "node:util";
import { messageOf, VisionError } from "../../shared/errors.ts";

const systemAccount = "S-1-5-18";

/** By its whole path, because Git for Windows puts a `whoami` of its own on PATH. */
async function runSystemProgram(name: string, args: string[]): Promise<string> {
  const { execFile } = await import("node:child_process");
  const program = win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", `${name}.exe`);
  return (await promisify(execFile)(program, args, { windowsHide: true })).stdout;
}

/**
 * Windows ignores a mode. What lies in the user's profile is private already, but a folder such as
 * `D:\data` inherits rights for every account on the machine.
 */
export async function restrictToOwner(
  path: string,
  { platform, home, run } = { platform: process.platform, home: homedir(), run: runSystemProgram },
): Promise<void> {
  if (platform !== "win32") return;
  // A recursive mkdir names what it made in this long form.
  const plain = path.replace(/^\\\\\?\\(?=[a-z]:)/i, "");
  const fromHome = win32.relative(home, plain);
  if (!win32.isAbsolute(fromHome) && fromHome.split("\\")[0] !== "..") return;
  try {
    // An account's name changes with the language and the domain, and its id does not.
    const [user] =
      /S-1-[\d-]+(?="?\s*$)/.exec(await run("whoami", ["/user", "/fo", "csv", "/nh"])) ?? [];
    if (!user) throw new Error("whoami names no account");
    const isFile = (await stat(path).catch(() => undefined))?.isFile();
    const grants = [user, systemAccount].map((id) => `*${id}:${isFile ? "" : "(OI)(CI)"}F`);
    await run("icacls", [plain, "/inheritance:r", "/grant:r", ...grants]);
  } catch (error) {
    throw new VisionError("SETUP_FAILED", `${plain} cannot be made private: ${messageOf(error)}`, {
      manual_action: "Set DS_VISION_DATA_DIR to a folder in your user profile, or leave it unset.",
    });
  }
}
