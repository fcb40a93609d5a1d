import { fork, type ChildProcess } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { VisionError } from "../../../../shared/errors.ts";
import type { Rendered, Reply, Request } from "./messages.ts";

/** A renderer is kept this long for the next page or picture. Ending it is what frees its memory. */
const idleMs = 10_000;

interface Renderer {
  child: ChildProcess;
  /** The hash of the file that it holds. */
  holds?: string;
  expiry?: NodeJS.Timeout;
}

export interface RenderedFile {
  /** For messages. */
  label: string;
  sha256: string;
  bytes: () => Promise<Buffer>;
}

const idle = new Set<Renderer>();

/** Does `request` in another process, which is killed when `signal` aborts. */
export async function render(request: Request, file: RenderedFile, signal: AbortSignal) {
  const renderer = take(file.sha256);
  try {
    const bytes = renderer.holds === file.sha256 ? undefined : await file.bytes();
    signal.throwIfAborted();
    renderer.holds = file.sha256;
    const outcome = await exchange(renderer.child, { request, bytes }, file.label, signal);
    // The HEVC decoder is WebAssembly, which never gives memory back.
    if (request.do === "draw heic") renderer.child.kill("SIGKILL");
    else release(renderer);
    return outcome instanceof Error ? Promise.reject(outcome) : outcome;
  } catch (error) {
    renderer.child.kill("SIGKILL");
    throw error;
  }
}

/** Resolves with an error where the file is at fault and the renderer is still sound. */
function exchange(child: ChildProcess, message: object, label: string, signal: AbortSignal) {
  let data: Uint8Array | undefined;
  let stopListening = () => {};
  return new Promise<Rendered | Error>((resolve, reject) => {
    const onReply = (reply: Reply) => {
      if (reply.type === "pixels")
        (data ??= new Uint8Array(reply.length)).set(reply.part, reply.at);
      else if (reply.type === "done") resolve({ ...reply.report, data });
      else resolve(Object.assign(new Error(reply.message), { name: reply.name }));
    };
    const onExit = () => reject(exhausted(label));
    const onAbort = () => reject(signal.reason);
    child.on("message", onReply).on("exit", onExit).on("error", reject);
    signal.addEventListener("abort", onAbort);
    stopListening = () => {
      child.off("message", onReply).off("exit", onExit).off("error", reject);
      signal.removeEventListener("abort", onAbort);
    };
    child.send(message);
  }).finally(() => stopListening());
}

function exhausted(label: string): VisionError {
  const message = `The renderer ended before ${label} was drawn. It may use 2 GB of memory.`;
  return new VisionError("INPUT_TOO_LARGE", message, {
    manual_action: "Export the picture or page as PNG and pass that file.",
  });
}

function take(sha256: string): Renderer {
  const renderer = [...idle].find(({ holds }) => holds === sha256) ?? [...idle][0] ?? start();
  idle.delete(renderer);
  clearTimeout(renderer.expiry);
  renderer.child.ref();
  renderer.child.channel?.ref();
  return renderer;
}

function release(renderer: Renderer): void {
  idle.add(renderer);
  renderer.child.unref();
  renderer.child.channel?.unref();
  const end = () => idle.delete(renderer) && renderer.child.kill("SIGKILL");
  renderer.expiry = setTimeout(end, idleMs).unref();
}

function start(): Renderer {
  // In a build the entry lies beside every chunk. The sources need the loader that runs them.
  const isBuilt = !import.meta.filename.endsWith(".ts");
  const loader = () => pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  const child = fork(join(import.meta.dirname, isBuilt ? "renderer.js" : "main.ts"), {
    execArgv: isBuilt ? [] : ["--import", loader()],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const renderer = { child };
  const forget = () => idle.delete(renderer);
  child.on("exit", forget).on("error", forget);
  return renderer;
}
