import { findBands, linedUp, type Band, type Matches } from "./bands.ts";
import { ifConvincing } from "./convincing.ts";
import { isSameStep } from "./profile.ts";

/** Neighbouring strips, from `first` up to `end`, that share one alignment. */
interface Part {
  first: number;
  end: number;
  bands: Band[];
}

/** Steps that a part must line up to be given an alignment of its own: a word, or a line. */
const worthSplitting = 10;

/** Aligns all strips as one, then parts off each run of them that does better another way. */
export function findParts(matches: Matches): Part[] {
  const parts: Part[] = [];
  for (const part of divide(matches, partOf(matches, 0, matches.bits.length))) {
    const neighbour = parts.pop();
    parts.push(...(neighbour ? settle(matches, neighbour, part) : [part]));
  }
  return parts.map(({ first, end, bands }) => ({
    first,
    end,
    bands: ifConvincing(matches, first, end, bands),
  }));
}

function partOf(matches: Matches, first: number, end: number): Part {
  return { first, end, bands: findBands(matches, first, end) };
}

/** What `bands` line up in each strip of a part. */
function byStrip(matches: Matches, { first, end, bands }: Part, instead = bands): number[] {
  return Array.from({ length: end - first }, (_, at) => linedUp(matches, first + at, instead));
}

function divide(matches: Matches, part: Part): Part[] {
  const { first, end } = part;
  const have = byStrip(matches, part);
  const lacking = have.map((count, at) => matches.possible[first + at]! - count);
  for (const rival of rivalsFor(matches, part, lacking)) {
    const run = bestRun(byStrip(matches, part, rival).map((count, at) => count - have[at]!));
    if (run.gain < worthSplitting || run.end - run.first === have.length) continue;
    const cuts = [...new Set([first, first + run.first, first + run.end, end])];
    return cuts.slice(1).flatMap((cut, at) => divide(matches, partOf(matches, cuts[at]!, cut)));
  }
  return [part];
}

/** The alignments that suit the strips which lack most, and then that of a part which is fixed. */
function* rivalsFor(matches: Matches, { first, end }: Part, lacking: number[]): Generator<Band[]> {
  for (let tries = 0; tries < 3; tries++) {
    const worst = lacking.indexOf(Math.max(...lacking));
    if (lacking[worst]! < 1) break;
    lacking.fill(0, Math.max(worst - 3, 0), worst + 4);
    const middle = first + worst;
    yield findBands(matches, Math.max(middle - 1, first), Math.min(middle + 2, end));
  }
  yield [{ top: 0, bottom: Math.min(matches.before.height, matches.after.height), dy: 0 }];
}

function bestRun(gains: number[]) {
  let best = { first: 0, end: 0, gain: 0 };
  for (let index = 0, first = 0, gain = 0; index < gains.length; index++) {
    if (gain <= 0) [first, gain] = [index, 0];
    gain += gains[index]!;
    if (gain > best.gain) best = { first, end: index + 1, gain };
  }
  return best;
}

/** Joins two neighbours that do as well together, or else moves their border to its best place. */
function settle(matches: Matches, left: Part, right: Part): Part[] {
  const whole = partOf(matches, left.first, right.end);
  const [asLeft, asRight] = [
    byStrip(matches, whole, left.bands),
    byStrip(matches, whole, right.bands),
  ];
  const [leftShifts, rightShifts] = [shiftsOf(matches, left), shiftsOf(matches, right)];
  // An inserted banner is often wider than the text that it pushes, so empty strips go with it.
  const lean = Math.sign(left.bands.length - right.bands.length) / 1000;
  let lined = sum(asRight);
  let best = { cut: right.first, lined, score: -Infinity };
  for (let cut = left.first + 1; cut < right.end; cut++) {
    lined += asLeft[cut - left.first - 1]! - asRight[cut - left.first - 1]!;
    const score = lined - 3 * linesTorn(matches, cut, leftShifts, rightShifts) + lean * cut;
    if (score > best.score) best = { cut, lined, score };
  }
  if (best.lined - sum(byStrip(matches, whole)) < worthSplitting) return [whole];
  return [partOf(matches, left.first, best.cut), partOf(matches, best.cut, right.end)];
}

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

/** For each row, how far it moved; 0.5 for a new row. */
function shiftsOf({ after }: Matches, { bands }: Part): Float32Array {
  const shifts = new Float32Array(after.height).fill(0.5);
  for (const { top, bottom, dy } of bands) shifts.fill(dy, top, bottom);
  return shifts;
}

/** The level lines that run across a border whose two sides move differently there. */
function linesTorn({ after }: Matches, cut: number, left: Float32Array, right: Float32Array) {
  const [a, b] = [after.steps[cut - 1]!, after.steps[cut]!];
  let torn = 0;
  for (let y = 0; y < a.length; y++) {
    if (a[y] !== 0 && left[y] !== right[y] && b[y] !== 0) torn += +isSameStep(a[y]!, b[y]!, 0);
  }
  return torn;
}
