import { isSameStep, type Profile } from "./profile.ts";

/** Rows in a landmark: about a line of text. */
const span = 14;
/** With 0, they fit the bits of a byte. */
const mostOffsets = 7;

/**
 * The distances by which content may have moved down, largest first, 0 and those from `least` up.
 * Each landmark that is no longer in its place votes for the places where it was.
 */
export function findOffsets(before: Profile, after: Profile, least: number): number[] {
  const landmarks = displacedLandmarks(before, after);
  const stride = Math.ceil(landmarks.length / Math.min(1500, 300 + after.height / 8));
  const votes = new Map<number, number>();
  for (let index = 0; index < landmarks.length; index += stride) {
    const [strip, y] = landmarks[index]!;
    const [was, is] = [before.steps[strip]!, after.steps[strip]!];
    const places = [];
    for (let from = 0; from + span <= was.length; from++) {
      if (was[from] !== 0 && matches(was, from, is, y, after.floor)) places.push(from);
    }
    for (const from of places) votes.set(y - from, (votes.get(y - from) ?? 0) + 1 / places.length);
  }

  const ranked = [...votes].filter(([, count]) => count >= 1.2).sort((a, b) => b[1] - a[1]);
  const offsets: number[] = [];
  for (const offset of [...ranked.map(([dy]) => dy), after.height - before.height]) {
    // A shift by a fraction of a pixel is rounded up for some things and down for others.
    const isNew = offsets.every((other) => Math.abs(other - offset) > 1);
    if (isNew && Math.abs(offset) >= least && offsets.length < mostOffsets) offsets.push(offset);
  }
  return [...offsets, 0].sort((a, b) => b - a);
}

function displacedLandmarks(before: Profile, after: Profile) {
  const landmarks: [strip: number, y: number][] = [];
  for (const [strip, steps] of after.steps.entries()) {
    for (let y = 0; y + span <= steps.length; y++) {
      if (steps[y] === 0) continue;
      if (!matches(before.steps[strip]!, y, steps, y, after.floor)) landmarks.push([strip, y]);
      y += span - 1;
    }
  }
  return landmarks;
}

function matches(was: Int32Array, from: number, is: Int32Array, y: number, floor: number) {
  if (from + span > was.length) return false;
  for (let row = 0; row < span; row++) {
    if (!isSameStep(was[from + row]!, is[y + row]!, floor)) return false;
  }
  return true;
}
