import { inspection } from "../../shared/commands.ts";
import { toFailure, type Failure } from "../../shared/errors.ts";
import { pageGates } from "../../shared/popup.ts";
import type { WorkerLink } from "./worker-link.ts";

/** Learns what the page needs of the user from commands that run anyway, and runs none itself. */
export function watchGate(worker: WorkerLink, onChange: () => void) {
  let gate: Failure | undefined;

  function note(seen: Failure | undefined): void {
    gate = seen && pageGates.has(seen.code) ? seen : undefined;
    onChange();
  }

  const run: WorkerLink["run"] = async (order, signal) => {
    try {
      const value = await worker.run(order, signal);
      if (order.command.type !== "report") note(inspection.safeParse(value).data?.gate);
      return value;
    } catch (error) {
      const failure = toFailure(error);
      if (pageGates.has(failure.code)) note(failure);
      throw error;
    }
  };

  return { ...worker, run, gate: () => gate };
}
