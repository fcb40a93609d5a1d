import { t, type TextKey } from "./text.ts";

const rounds: [RegExp, TextKey][] = [
  [/round A/, "round_a"],
  [/round B/, "round_b"],
  [/round C/, "round_c"],
];

const steps: [RegExp, TextKey][] = [
  [/^starting$/, "phase_starting"],
  [/preparing the images$/, "phase_preparing"],
  [/queued \((\d+) ahead\)$/, "phase_queued"],
  [/keeping the pace: sending in (\d+) s$/, "phase_pace"],
  [/the site is busy: sending in (\d+) s$/, "phase_busy"],
  [/opening a chat$/, "phase_opening"],
  [/uploading$/, "phase_uploading"],
  [/waiting for the answer$/, "phase_waiting"],
  [/waiting for the user's own chat$/, "phase_own_chat"],
  [/^click in the window/, "phase_picking"],
];

/** The engine's phase in the user's language. One that is not listed is shown as it came. */
export function describePhase(phase: string): string {
  const known = [...rounds, ...steps].flatMap(([pattern, key]) => {
    const match = pattern.exec(phase);
    return match ? [t(key, ...match.slice(1))] : [];
  });
  return known.join(" · ") || phase;
}
