import { failure } from "../../shared/errors.ts";
import type { Result } from "../jobs/job.ts";
import { dataDirectory } from "../store/files.ts";
import { print, showPhase } from "./output.ts";

/** Aborts on Ctrl-C, so that a job stops its generation before the process ends. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => controller.abort());
  return controller.signal;
}

/** Runs a request to its end. On a terminal, a closed window is opened and a sign-in waited for. */
export async function request(fields: unknown, signal: AbortSignal): Promise<Result> {
  const { call } = await import("../engine/engine.ts");
  const dataDir = dataDirectory();
  const ask = () =>
    call(fields, { cwd: process.cwd(), dataDir, signal, whole: true, onPhase: showPhase });

  const result = await ask();
  const { data: error } = failure.safeParse(result.error);
  const needsWindow =
    error?.code === "BROWSER_NOT_RUNNING" || error?.code === "LOGIN_OR_COMPOSER_NOT_VERIFIED";
  if (!needsWindow || error.sends || !process.stdout.isTTY) return result;
  const { openSignedIn } = await import("./browser.ts");
  await openSignedIn(dataDir, signal);
  return ask();
}

export async function runRequest(fields: unknown, json: boolean | undefined): Promise<void> {
  await print(await request(fields, interruption()), json);
}
