import type { Phase } from "../../shared/phase.ts";
import { t, type TextKey } from "./text.ts";

const rounds = { A: "round_a", B: "round_b", C: "round_c" } satisfies Record<string, TextKey>;

const steps: Partial<Record<Phase["step"], TextKey>> = {
  starting: "phase_starting",
  preparing: "phase_preparing",
  queued: "phase_queued",
  pace: "phase_pace",
  busy: "phase_busy",
  opening: "phase_opening",
  uploading: "phase_uploading",
  waiting: "phase_waiting",
  own_chat: "phase_own_chat",
  picking: "phase_picking",
};

/** A phase in the user's language. */
export function describePhase(phase: Phase): string {
  const step = t(steps[phase.step] ?? "phase_waiting", "count" in phase ? String(phase.count) : "");
  return phase.round ? `${t(rounds[phase.round])} · ${step}` : step;
}
