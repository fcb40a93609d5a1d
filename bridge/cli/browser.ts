import type { LaunchOptions } from "../install/browser/launch.ts";
import { openWindow } from "../install/browser/open-window.ts";
import { findGate, waitForSignIn } from "../install/browser/sign-in.ts";
import { dataDirectory } from "../store/files.ts";
import { report, say } from "./output.ts";

export async function runBrowser(
  options: LaunchOptions,
  json: boolean | undefined,
  signal: AbortSignal,
): Promise<void> {
  const visit = { dataDir: dataDirectory(), signal, say };
  const window = await openWindow(options, visit);
  const attached = options.detach ? undefined : window;
  signal.addEventListener("abort", () => void attached?.close());

  const gate = await findGate(visit);
  if (!signal.aborted) {
    const state = window ? "The extension is connected." : "The window was open already.";
    const next = gate ? `${gate.message} ${gate.manual_action}` : "Ready for questions.";
    const pid = await window?.pid();
    report({ status: "connected", pid, ready: !gate, next }, `${state} ${next}`, json);
  }
  await attached?.closed();
}

export async function openSignedIn(dataDir: string, signal: AbortSignal): Promise<void> {
  const visit = { dataDir, signal, say };
  await openWindow({ detach: true }, visit);
  await waitForSignIn(visit);
}
