import { setTimeout } from "node:timers/promises";
import * as z from "zod";
import type { Call } from "../../shared/calls.ts";
import { failure, fromFailure, toFailure, VisionError } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import { popupRequest, type PopupRequest, type Shown } from "../../shared/popup.ts";
import { describeIssues } from "../store/config.ts";
import { erasures, type Erasure } from "../store/erasures.ts";
import { look, type Host } from "./commands.ts";
import { showFailure, showResult, type Answered } from "./shown.ts";

const erasureCheckMs = 400;

interface Line {
  signal: AbortSignal;
  onPhase(phase: Phase): void;
}

/** Runs a request of the popup. Its questions reach the queue by the socket, like any client's. */
export async function answerPopup(request: unknown, host: Host, call: Call): Promise<unknown> {
  const onPhase = (phase: Phase) => call.onProgress({ type: "phase", phase });
  try {
    const { data, error } = z.safeParse(popupRequest, request);
    if (error) throw new VisionError("INVALID_REQUEST", describeIssues(error));
    return await perform(data, host, { signal: call.signal, onPhase });
  } catch (error) {
    throw fromFailure(showFailure(toFailure(error)));
  }
}

/** Loads what a first question needs while the user types it. Any failure is that question's. */
export async function loadEngine(): Promise<void> {
  const pixel = { data: Buffer.alloc(3), width: 1, height: 1 };
  await Promise.allSettled([
    import("../engine/engine.ts"),
    import("../actions/analyze/analysis.ts"),
    import("../image/io/sharp.ts").then(({ openRaster }) => openRaster(pixel)),
  ]);
}

async function perform(request: PopupRequest, host: Host, line: Line): Promise<unknown> {
  switch (request.action) {
    case "status":
      return look("inspect", host, line.signal).then(() => null);
    case "resume":
      return host.accountState.resume();
    case "erase": {
      const { erase } = await import("../store/erase.ts");
      return erase(host.dataDir, request.question).then(() => null);
    }
    case "next_erasure":
      return nextErasure(host.dataDir, request.done, line.signal);
    case "text":
    case "diff": {
      const { measureForPopup } = await import("./measured.ts");
      return measureForPopup(request, line.signal);
    }
    case "calibrate":
      return callEngine({ ...request, operation: "pick" }, host, line).then(() => null);
    case "followup":
      return ask(request, host, line);
    case "analyze":
    case "compare": {
      // A person wants to see where a claim is. These scenarios have a form of their own.
      const hasOwnForm = ["action", "path", "ocr", "table"].includes(request.scenario);
      const evidence_mode = hasOwnForm ? "auto" : "mixed";
      // The earlier answer is in the popup's list, so one who asks again wants a new look.
      return ask({ ...request, evidence_mode, session: "new" }, host, line);
    }
  }
}

async function ask(request: object, host: Host, line: Line): Promise<Shown> {
  return showResult((await callEngine({ ...request, detail: "full" }, host, line)) as Answered);
}

/** The folder may not be there yet, and then cannot be watched. */
async function nextErasure(dataDir: string, done = "", signal: AbortSignal): Promise<Erasure> {
  await erasures.remove(dataDir, done);
  for (;;) {
    const [next] = await erasures.list(dataDir);
    if (next) return next;
    await setTimeout(erasureCheckMs, undefined, { signal });
  }
}

async function callEngine(request: object, { dataDir }: Host, line: Line): Promise<unknown> {
  // Most hosts never serve the popup, and every one must start fast.
  const { call } = await import("../engine/engine.ts");
  const result = await call(request, { ...line, dataDir, cwd: dataDir, whole: true });
  if (result.error) throw fromFailure(failure.parse(result.error));
  return result;
}
