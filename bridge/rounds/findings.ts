import type { Warning } from "../../shared/warning.ts";
import { appearanceIn } from "../evidence/checks/appearance.ts";
import { compares, isOfWhole } from "../evidence/checks/changes.ts";
import { isPlaced, plainClaim, type Claim } from "../evidence/claim.ts";
import type { Copying } from "../evidence/parse/copies.ts";
import type { Reading } from "../evidence/parse/reply.ts";
import { parseStatement, statementOf } from "../evidence/parse/statement.ts";
import { nouns } from "../evidence/parse/vocabulary.ts";
import { file, type Ballot, type Look } from "../evidence/vote/ballot.ts";
import { candidatesOf, pollOf, type Poll } from "../evidence/vote/poll.ts";
import { settlesByReading, tally, type Tally, type Vote } from "../evidence/vote/tally.ts";
import { rulingsOf, type ThirdLook } from "../evidence/vote/third-look.ts";
import type { PixelBox } from "../image/pixels/raster.ts";
import { checkerOf, type Checker, type Setting } from "./checker.ts";
import { isContradicted, type Checks } from "./checks.ts";
import { checkCopy, type CopyCheck } from "./copy-check.ts";
import { withoutOverlaps } from "./overlaps.ts";
import { place, type Seen } from "./placement.ts";

export interface Finding extends Vote<Seen> {
  checks: Checks;
}

export interface Findings extends Tally<Seen> {
  answers: Finding[];
  claims: Finding[];
  /** Text that local reading is sure of, and that no look copied. */
  missing: { mediaId: string; text: string; box: PixelBox }[];
  warnings: Warning[];
}

export type Jury = ReturnType<typeof juryOf>;

/** Takes the looks at one message as they come in, checks them against the image, and votes. */
export function juryOf(setting: Setting, objective: string, copying?: Copying) {
  const checker = checkerOf(setting);
  const looks: Look<Seen>[] = [];
  const copyChecks = new Map<Look<Seen>, Promise<CopyCheck>>();
  /** What an answer says of the image, where its own words do not show that. */
  const readings = new Map<Seen, Seen[]>();
  const borneOut = new Set<Seen>();
  let poll: Poll<Seen> | undefined;

  const contradicts = (claim: Seen) => {
    const checks = checker.checksOf(claim);
    const others = readings.get(claim) ?? [];
    const isRefuted =
      others.length > 0 && others.every((one) => isContradicted(checker.checksOf(one)));
    if (isRefuted) checker.note(claim, { pixels: checker.checksOf(others[0]!).pixels });
    return isRefuted || isContradicted(checks) || Boolean(checks.isMoved);
  };
  const withholds = (claim: Seen) => {
    // A short answer may be any value, so it stands or falls with its claims.
    const isValue =
      readings.has(claim) && statementOf(claim).words.length <= 2 && !statementOf(claim).change;
    return !isValue && Boolean(checker.checksOf(claim).isWithheld);
  };
  const reads = (claim: Seen) => borneOut.has(claim);

  function seen(claim: Claim): Seen {
    // Between two images a change has one place, whichever of them a look names or forgets to.
    const isChange =
      setting.comparisonOf && setting.media.length === 2 && compares(statementOf(claim));
    const isUnbound = !claim.mediaId && setting.pictures.length > 1;
    if (isChange && isUnbound) claim.mediaId = setting.media[1]!.media_id;
    return place(claim, setting);
  }

  function hear(roundId: string, reading: Reading): Look<Seen> {
    const claims = withoutOverlaps(reading.claims.map(seen), setting);
    const answer = reading.answer && place(reading.answer, setting);
    const look = { ...reading, roundId, claims, answer };
    looks.push(look);
    looks.sort((a, b) => a.roundId.localeCompare(b.roundId));
    poll = undefined;
    if (answer) readings.set(answer, readingsOf(answer, claims, objective, setting));
    // What the second look repeats needs no check of its own.
    if (looks.length === 1) checker.begin(claims);
    return look;
  }

  async function checkCopies(): Promise<CopyCheck[]> {
    if (!copying) return [];
    for (const look of looks)
      if (!copyChecks.has(look)) copyChecks.set(look, checkCopy(look, copying, setting));
    const checks = await Promise.all(copyChecks.values());
    for (const { lines, isBorneOut, spare } of checks) {
      for (const [claim, text] of lines) {
        checker.note(claim, { text, ...(spare.has(claim) && { isWithheld: true }) });
        if (isBorneOut) borneOut.add(claim);
      }
    }
    return checks;
  }

  async function candidates(isThorough: boolean) {
    await checkCopies();
    const isRead = (ballot?: Ballot<Seen>) =>
      Boolean(ballot && settlesByReading(ballot, reads, contradicts));
    return candidatesOf(
      (poll ??= pollOf(looks)),
      isThorough,
      (one) => isRead(one) || isRead(one.partner?.ballot),
    );
  }

  async function judge(third?: ThirdLook<Seen>): Promise<Findings> {
    poll ??= pollOf(looks);
    const rulings = third && rulingsOf(third);
    const corrections = [...(rulings?.values() ?? [])].flatMap(({ corrected }) => corrected ?? []);
    const answers = poll.answers.map(({ claim }) => claim);
    // An answer's numbers are checked through its claims, since it may be their sum.
    const hasNumbers = poll.claims.some(({ claim }) => /\d/.test(claim.statement));
    const own = answers.filter(
      (claim) =>
        isPlaced(claim) ||
        !hasNumbers ||
        setting.comparisonOf ||
        statementOf(claim).literals.length > 0,
    );
    const implied = answers.flatMap((claim) => readings.get(claim) ?? []);
    await checker.check([
      ...poll.claims.map(({ claim }) => claim),
      ...own,
      ...implied,
      ...corrections,
    ]);
    const [first, ...later] = await checkCopies();

    forgetSharedPlaces(
      poll.claims.map(({ claim }) => claim),
      checker,
    );
    const votes = tally(poll, { objective, rulings, contradicts, reads, withholds });
    const withChecks = (vote: Vote<Seen>) => ({ ...vote, checks: checker.checksOf(vote.claim) });
    const missing = [...(first?.missing ?? [])]
      .filter(([line]) => later.every((other) => other.missing.has(line)))
      .map(([{ text, box }, mediaId]) => ({ mediaId, text, box }));
    const media_ids = [...checker.unread];
    const message = `The text of ${media_ids.join(", ")} was not read in time, so quotations from it have no text check. Ask about fewer images at once.`;
    return {
      ...votes,
      answers: votes.answers.map(withChecks),
      claims: votes.claims.map(withChecks),
      missing,
      warnings: media_ids.length > 0 ? [{ code: "TEXT_NOT_CHECKED", message, media_ids }] : [],
    };
  }

  return { looks, hear, seen, checkCopies, candidates, judge, checksOf: checker.checksOf };
}

/** A "Help" tab and a "Help" heading are two things, so the one "Help" that was read places neither. */
function forgetSharedPlaces(claims: Seen[], checker: Checker): void {
  const byPlace = new Map<string, Seen[]>();
  for (const claim of claims.filter((one) => !isPlaced(one))) {
    const { boxes } = checker.checksOf(claim);
    if (boxes.length > 0) file(byPlace, `${claim.mediaId} ${boxes.join()}`, claim);
  }
  for (const sharing of byPlace.values()) {
    const kinds = sharing.flatMap((claim) =>
      statementOf(claim)
        .words.map(({ key }) => key)
        .filter((key) => nouns.includes(key))
        .slice(0, 1),
    );
    if (new Set(kinds).size > 1) for (const claim of sharing) checker.note(claim, { boxes: [] });
  }
}

/** "Red" says that the boxed thing is red, and "no" to "Did anything change?" that nothing did. */
function readingsOf(answer: Seen, claims: Seen[], objective: string, setting: Setting): Seen[] {
  const { subject, link, isNegated, text } = statementOf(answer);
  if (
    !link &&
    !isNegated &&
    subject.length <= 2 &&
    subject.some(({ kind }) => kind === "color" || kind === "hex")
  ) {
    const placed = claims.filter(({ at }) => at.boxes.length + at.points.length > 0).slice(0, 10);
    return placed.map((claim) => {
      const part = appearanceIn(statementOf(claim)).namesInk ? "text" : "area";
      return { ...claim, meaning: `the ${part} is ${text.toLowerCase()}` };
    });
  }
  const question = parseStatement(objective);
  const [, yes] = /^(?:(yes|是的?|有)|no|否|没有|不是)[.。]?$/i.exec(text) ?? [undefined, null];
  if (yes === null || !setting.comparisonOf || !question.change || !isOfWhole(question)) return [];
  const isSame = (question.change === "unchanged") === Boolean(yes);
  return [place(plainClaim(isSame ? "the images are identical" : "the images differ"), setting)];
}
