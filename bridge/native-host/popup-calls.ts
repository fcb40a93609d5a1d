import * as z from "zod";
import type { Event } from "../../shared/commands.ts";
import { failure, fromFailure, toFailure, VisionError } from "../../shared/errors.ts";
import type { ToWorker } from "../../shared/native.ts";
import type { Phase } from "../../shared/phase.ts";
import { popupRequest, type PopupRequest } from "../../shared/popup.ts";
import { describeIssues } from "../store/config.ts";
import { look, type Host } from "./commands.ts";
import { showFailure, showResult } from "./shown.ts";

interface Line {
  signal: AbortSignal;
  onPhase(phase: Phase): void;
}

/** Runs the popup's requests. Its questions reach the queue by the socket, like any client's. */
export function takePopupCalls(host: Host, send: (message: ToWorker) => void) {
  const running = new Map<number, AbortController>();

  async function answer(id: number, request: unknown): Promise<void> {
    const reply = (event: Event) => send({ type: "reply", id, event });
    const onPhase = (phase: Phase) => reply({ type: "phase", phase });
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const { data, error } = z.safeParse(popupRequest, request);
      if (error) throw new VisionError("INVALID_REQUEST", describeIssues(error));
      const value = await perform(data, host, { signal: controller.signal, onPhase });
      reply({ type: "done", value: value ?? null });
    } catch (error) {
      reply({ type: "failed", failure: showFailure(toFailure(error)) });
    }
    running.delete(id);
  }

  return { answer, hangUp: (id: number) => running.get(id)?.abort() };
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
