import { together, type Understood } from "./likeness.ts";
import { spelledAlike } from "./meaning/signature.ts";
import { topicsOf, type Topic } from "./meaning/topics.ts";
import { isPlaced, pointsInto } from "./nearness.ts";

export interface Party extends Understood {
  /** The rounds that listed the claim of their own accord. */
  seenIn: string[];
}

interface Stance<T = Party> {
  party: T;
  topic: Topic;
}

/**
 * The claims that another of them contradicts. Where two claims might be about two things, a round
 * that lists both shows that they are.
 */
export function inDispute<T extends Party>(parties: T[]): Set<T> {
  const disputed = new Set<T>();
  for (const sides of byQuestion(parties)) {
    for (const ours of sides) {
      for (const theirs of sides) {
        const [one, other] = [ours[0]!, theirs[0]!];
        const listedTogether = one.party.seenIn.some((round) => other.party.seenIn.includes(round));
        if (listedTogether && (one.topic.about !== "one" || other.topic.about !== "one")) continue;
        for (const stance of ours) {
          if (disputed.has(stance.party)) continue;
          const rival = theirs.find((candidate) => clash(stance, candidate, listedTogether));
          if (rival) disputed.add(stance.party).add(rival.party);
        }
      }
    }
  }
  return disputed;
}

/** For each question that several claims answer, their stances, grouped by who listed them. */
function byQuestion<T extends Party>(parties: T[]): Stance<T>[][][] {
  const questions = new Map<string, Stance<T>[]>();
  for (const party of parties) {
    if (party.claim.state === "unknown") continue;
    for (const topic of topicsOf(party.signature, isPlaced(party.claim))) {
      append(questions, topic.question, { party, topic });
    }
  }
  return [...questions.values()]
    .filter((stances) => stances.length > 1)
    .map((stances) => {
      const sides = new Map<string, Stance<T>[]>();
      for (const stance of stances)
        append(sides, `${stance.topic.about} ${stance.party.seenIn.join()}`, stance);
      return [...sides.values()];
    });
}

function append<T>(lists: Map<string, T[]>, key: string, item: T) {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

function clash(
  { party: a, topic: ours }: Stance,
  { party: b, topic: theirs }: Stance,
  listedTogether: boolean,
): boolean {
  if (a === b || (ours.answer === theirs.answer && ours.about !== "place")) return false;
  if (a.claim.mediaId && b.claim.mediaId && a.claim.mediaId !== b.claim.mediaId) return false;
  if (ours.context && !nested(ours.context, theirs.context ?? [])) return false;
  const arePlaced = isPlaced(a.claim) && isPlaced(b.claim);
  const areApart = arePlaced && !together(a, b) && !pointsInto(a.claim, b.claim);
  if (ours.about === "place") return areApart;
  if (areApart) return !listedTogether && ours.about === "one" && theirs.about === "one";
  if (a.signature.key === b.signature.key && spelledAlike(a.signature, b.signature)) return false;
  return ours.about !== "label" || arePlaced || resemble(ours.answer, theirs.answer);
}

function nested(a: string[], b: string[]): boolean {
  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  return fewer.every((word) => more.includes(word));
}

/** Whether one text could be a misreading of the other: all but a short stretch is the same. */
function resemble(first: string, second: string): boolean {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  const shorter = Math.min(a.length, b.length);
  let same = 0;
  while (same < shorter && a[same] === b[same]) same++;
  for (let back = 1; same < shorter && a.at(-back) === b.at(-back); back++) same++;
  const longer = Math.max(a.length, b.length);
  return longer - same <= Math.max(1, longer / 4);
}
