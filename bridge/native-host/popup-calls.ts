import * as z from "zod";
import type { Call } from "../../shared/calls.ts";
import { failure, fromFailure, toFailure, VisionError } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import { popupRequest, type PopupRequest } from "../../shared/popup.ts";
import { describeIssues } from "../store/config.ts";
import { look, type Host } from "./commands.ts";
import { showFailure, showResult } from "./shown.ts";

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
    case "calibrate":
      return callEngine({ ...request, operation: "pick" }, host, line).then(() => null);
    case "followup":
      return showResult(await callEngine(request, host, line));
    case "analyze":
    case "compare": {
      // A person wants to see where a claim is. These two scenarios ask for places of their own.
      const evidence_mode = ["action", "path"].includes(request.scenario) ? "auto" : "mixed";
      // The earlier answer is in the popup's list, so one who asks again wants a new look.
      return showResult(
        await callEngine({ ...request, evidence_mode, session: "new" }, host, line),
      );
    }
  }
}

async function callEngine(request: object, { dataDir }: Host, line: Line): Promise<unknown> {
  // Most hosts never serve the popup, and every one must start fast.
  const { call } = await import("../engine/engine.ts");
  const result = await call(request, { ...line, dataDir, cwd: dataDir, whole: true });
  if (result.error) throw fromFailure(failure.parse(result.error));
  return result;
}
