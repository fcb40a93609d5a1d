import { contradicts, sameClaim } from "./agreement.ts";
import { isUncertain, oneLine, type Claim } from "../claim.ts";
import { readDecisions, type Decision } from "../parse/decisions.ts";
import type { Language } from "../prompts/language.ts";
import { readAtom, writeAtom, type Atom, type Stamp } from "../parse/ledger.ts";
import { nextCheckOf } from "./summary.ts";
import type { Status, Tally, VotedClaim } from "./voting.ts";

/** What one round saw: the atoms of each frame of a batch. */
export interface Ledger {
  roundId: string;
  atoms: Atom[][];
}

/** One atom of one frame, listed by one round or by both. */
interface Entry {
  frame: Stamp;
  atom: Atom;
  seenIn: string[];
  decision?: Decision & { roundId: string };
}

export type AtomCandidate = Pick<Entry, "frame" | "atom"> & { id: string };

interface Votes {
  frames: Stamp[];
  /** A alone, or A and B. */
  ledgers: Ledger[];
  /** `asked` is how many of the open candidates its prompt had room for. */
  third?: { roundId: string; text: string; asked: number };
  language: Language;
}

/** Unlike a manifest's media ids, this is sure to differ from frame to frame. */
export const frameId = ({ frame_index }: Stamp): string => `frame_${frame_index}`;

export function claimOfAtom(atom: Atom, frame: Stamp): Claim {
  const state = isIllegible(atom) ? "unknown" : "visible_fact";
  return { ...said(`${atom.kind}=${atom.value}`), state, mediaId: frameId(frame) };
}

/** What a third round must decide. With none, two sends are enough. */
export function openAtoms(frames: Stamp[], ledgers: Ledger[]): AtomCandidate[] {
  return pairUp(frames, ledgers)
    .flat()
    .filter(isOpen)
    .map(({ frame, atom }, at) => ({ id: `C${at + 1}`, frame, atom }));
}

/** Votes frame by frame. Ledgers hold atoms and not sentences, and TEXT must match to the character. */
export function tallyAtoms({ frames, ledgers, third, language }: Votes): Tally {
  const paired = pairUp(frames, ledgers);
  const open = paired.flat().filter(isOpen);
  const decisions = third ? decide(open.slice(0, third.asked), third) : [];
  const byFrame = paired.map((entries) =>
    withCorrections(entries).map((entry) => ({ entry, vote: voteOn(entry, entries, language) })),
  );
  const claims = byFrame.flat().map(({ vote }) => vote);

  const hadConflict =
    decisions.some(({ decision }) => decision === "rejected" || decision === "corrected") ||
    paired.some((entries) => entries.some((entry) => rivalsOf(entry, entries).length > 0));
  let outcome: Tally["outcome"] = third && hadConflict ? "arbitrated" : "merged";
  if (open.length === 0) outcome = "agreed";
  if (!claims.some(({ status }) => status === "confirmed")) outcome = "no-consensus";
  if (ledgers.length < 2) outcome = "single";

  const lines = byFrame.flatMap((voted, at) => [
    `frame ${frames[at]!.frame_index}, ${frames[at]!.capture_pts_seconds} s`,
    ...[...new Set(voted.map(({ vote }) => vote.status))].sort().map((status) => {
      const atoms = voted
        .filter(({ vote }) => vote.status === status)
        .map(({ entry }) => entry.atom);
      return `- ${status}: ${oneLine(atoms.map(writeAtom).join("; "))}`;
    }),
  ]);
  const finalText = lines.join("\n");
  return {
    outcome,
    answerStatus: "unresolved",
    claims,
    finalText,
    missingClaimRounds: [],
    decisions,
  };
}

const said = (statement: string): Claim => ({
  statement,
  state: "visible_fact",
  boxes: [],
  points: [],
});
const isIllegible = ({ kind, value }: Atom) =>
  isUncertain(value) ||
  /^(?:illegible|unreadable|看不清|无法(?:识别|辨认))$|(?:^|[ (（])不确定[)）]?$/i.test(value) ||
  (kind !== "TEXT" && /^(?:unknown|未知)$/i.test(value));
const isOpen = ({ atom, seenIn }: Entry) => seenIn.length < 2 || isIllegible(atom);

function sameAtom(a: Atom, b: Atom): boolean {
  if (a.kind !== b.kind) return false;
  return a.value === b.value || (a.kind !== "TEXT" && sameClaim(said(a.value), said(b.value)));
}

/** The entries of each frame. */
function pairUp(frames: Stamp[], ledgers: Ledger[]): Entry[][] {
  return frames.map((frame, at) => {
    const entries: Entry[] = [];
    for (const { roundId, atoms } of ledgers) {
      // An empty TEXT is how a model says that it saw no text.
      for (const atom of atoms[at]!.filter(({ value }) => value !== "")) {
        const same = entries.find((entry) => sameAtom(entry.atom, atom));
        if (!same) entries.push({ frame, atom, seenIn: [roundId] });
        else if (!same.seenIn.includes(roundId)) same.seenIn.push(roundId);
      }
    }
    return entries;
  });
}

function decide(asked: Entry[], { roundId, text }: { roundId: string; text: string }): Decision[] {
  const entries = new Map(asked.map((entry, at) => [`C${at + 1}`, entry]));
  const statements = new Map([...entries].map(([id, { atom }]) => [id, writeAtom(atom)]));
  return readDecisions(text, statements).flatMap(({ correction, ...rest }) => {
    const entry = entries.get(rest.candidateId);
    if (!entry) return [];
    // A correction is held to the ledger's rules, or motion could come in this way.
    const isAtom = correction && readAtom(correction.statement);
    const decision = { ...rest, ...(isAtom && { correction }) };
    entry.decision = { ...decision, roundId };
    return [decision];
  });
}

function withCorrections(entries: Entry[]): Entry[] {
  const all = [...entries];
  for (const { frame, decision } of entries) {
    const atom = decision?.correction && readAtom(decision.correction.statement);
    if (atom && !all.some((entry) => sameAtom(entry.atom, atom)))
      all.push({ frame, atom, seenIn: [decision.roundId] });
  }
  return all;
}

/** What only the other round listed for this frame, and may be another reading of the same thing. */
function rivalsOf({ atom, seenIn }: Entry, entries: Entry[]): Entry[] {
  if (seenIn.length > 1) return [];
  const ofKind = entries.filter((entry) => (entry.atom.kind === "TEXT") === (atom.kind === "TEXT"));
  const isOnlyText = atom.kind === "TEXT" && ofKind.length === 2;
  const sentence = ({ kind, value }: Atom) => said(kind === "TEXT" ? `“${value}”` : value);
  return ofKind
    .filter((other) => !other.seenIn.includes(seenIn[0]!))
    .filter((other) => isOnlyText || contradicts(sentence(atom), sentence(other.atom)));
}

function voteOn(entry: Entry, entries: Entry[], language: Language): VotedClaim {
  const { atom, frame, seenIn, decision } = entry;
  const isBacked = (one: Entry) => one.decision?.decision === "confirmed";
  const sourceRoundIds = decision && isBacked(entry) ? [...seenIn, decision.roundId] : seenIn;
  const disputed = isBacked(entry) && rivalsOf(entry, entries).some(isBacked);

  let status: Status = sourceRoundIds.length > 1 ? "confirmed" : "needs_arbitration";
  if (disputed || isIllegible(atom) || decision?.decision === "unknown") status = "unresolved";
  if (decision?.decision === "rejected" || decision?.decision === "corrected") status = "rejected";

  const claim = claimOfAtom(atom, frame);
  return {
    claim,
    status,
    supportCount: sourceRoundIds.length,
    sourceRoundIds,
    decisions: decision ? [decision] : [],
    nextCheck: nextCheckOf(
      { claim, status, doubt: disputed ? "conflict" : decision && "undecided" },
      language,
    ),
  };
}
