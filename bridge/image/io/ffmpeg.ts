import { spawn } from "node:child_process";
import { PassThrough, pipeline, type Readable } from "node:stream";
import which from "which";
import { messageOf, VisionError } from "../../../shared/errors.ts";

const variables = { ffmpeg: "DS_VISION_FFMPEG", ffprobe: "DS_VISION_FFPROBE" };
type Program = keyof typeof variables;

/** Where a program is installed, or null. */
export function findProgram(program: Program): string | null {
  return which.sync(process.env[variables[program]] || program, { nothrow: true });
}

/**
 * Opens one local file and nothing else. The prefix makes any name just a name, and the list of
 * formats leaves out those that name further files or addresses, such as playlists.
 */
export function inputArguments(path: string): string[] {
  const limits = ["-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,gif"];
  return [...limits, "-i", `file:${path}`];
}

export interface Running {
  output: Readable;
  /** Never rejects, so a program can be started long before its output is read. */
  ended: Promise<{ ok: boolean; log: string }>;
}

export function start(program: Program, args: string[], signal: AbortSignal): Running {
  const path = findProgram(program);
  if (!path) {
    const variable = variables[program];
    const place = process.env[variable] ? `at the path in ${variable}` : "on PATH";
    throw new VisionError(
      "FFMPEG_NOT_FOUND",
      `A video file needs ${program}, which is not ${place}.`,
    );
  }
  const child = spawn(path, ["-v", "error", ...args], {
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
    signal,
    // A gentler signal is ignored while the program waits for its output to be read.
    killSignal: "SIGKILL",
  });

  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (log = (log + text).slice(-4000)));
  child.on("error", (error) => (log += messageOf(error)));
  return {
    // Node discards the output of a program that has ended, unless something is already reading it.
    output: pipeline(child.stdout, new PassThrough(), () => {}),
    ended: new Promise((resolve) => child.on("close", (code) => resolve({ ok: code === 0, log }))),
  };
}

/** The first complaint in a log, without the memory address that ffmpeg puts before it. */
export function complaint(log: string): string {
  const [first = ""] = log.trim().split(/\r?\n/);
  return first.replace(/^(\[[^\]]*\] *)+/, "").slice(0, 200) || "ffmpeg gave no reason";
}
