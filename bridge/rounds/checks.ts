import {
  compares,
  checkChange,
  inOtherImage,
  mayMeanSame,
  saysMoved,
  type Measured,
} from "../evidence/checks/changes.ts";
import { checkClaim, checkPoint, type PixelCheck } from "../evidence/checks/check-claim.ts";
import { appearanceIn, saysAllIsBlank } from "../evidence/checks/appearance.ts";
import {
  checkWording,
  deniedIn,
  findLabel,
  labelIn,
  type WordingCheck,
} from "../evidence/checks/wording.ts";
import { checkText } from "../evidence/checks/text.ts";
import { nouns } from "../evidence/parse/vocabulary.ts";
import { isPlaced, isSeen } from "../evidence/claim.ts";
import { roundBox } from "../evidence/coordinates.ts";
import { parseStatement, statementOf } from "../evidence/parse/statement.ts";
import { grow, overlapOf } from "../image/pixels/box.ts";
import { fitBox } from "../image/pixels/fit-box.ts";
import type { PixelBox, Raster } from "../image/pixels/raster.ts";
import type { Reading } from "../image/text/reading.ts";
import type { Seen } from "./placement.ts";

/** One that could not be made has no colour, and one of a point no box. */
export type Check = Pick<PixelCheck, "verdict" | "reason"> & Partial<PixelCheck>;

/** What the image itself makes of a claim. */
export interface Checks {
  /** Where its things are: fitted to real edges, or found by their text. */
  boxes: PixelBox[];
  pixels: Check[];
  text?: WordingCheck;
  /** The model's box was on something else, and `boxes` has the place of its label instead. */
  isMoved?: boolean;
  /** It could not be checked, and is of a kind that is not believed unchecked. */
  isWithheld?: boolean;
  /** Of a change: its place in the image that it is a change from. */
  inOther?: { mediaId: string; boxes: PixelBox[] };
}

/** All that a claim can be checked against. What is absent checks nothing. */
export interface Material {
  raster?: Raster;
  reading?: Reading;
  isBlank?: boolean;
  /** In a comparison: what changed, the other image's text, and where this look put its claims. */
  comparison?: { other: string; measured: Measured; earlier?: Reading; claimed: PixelBox[] };
}

type Step = (claim: Seen, material: Material, checks: Checks) => Partial<Checks> | undefined;

export const unchecked = ({ at }: Seen): Checks => ({
  boxes: at.boxes.map((box) => roundBox(box)),
  pixels: [],
});

export const isContradicted = ({ pixels, text }: Checks) =>
  text?.verdict === "contradicted" || pixels.some(({ verdict }) => verdict === "contradicted");

/** A thing that was added or removed is in one image only, so its box is not fitted to either. */
const change: Step = (claim, { comparison, raster }, { boxes }) => {
  const statement = statementOf(claim);
  const verdict =
    comparison && checkChange(statement, boxes, comparison.measured, comparison.claimed);
  if (!verdict) {
    const differs = comparison?.measured.changes.length;
    return differs && !isPlaced(claim) && mayMeanSame(statement) ? { isWithheld: true } : undefined;
  }
  const [, became] = /.*(?:became|turned| to|变为|变成|改为)([^░]*)$/.exec(statement.plain) ?? [];
  const now =
    became &&
    raster &&
    boxes[0] &&
    checkClaim(raster, boxes[0], parseStatement(`the area is ${became.trim()}`));
  const isGone = /\b(?:removed|deleted|gone|disappeared)\b|移除|删除了|消失/.test(statement.plain);
  const under = comparison.measured.changes.filter(({ box }) =>
    boxes.some((own) => overlapOf(grow(own, 4), box) > 0),
  );
  const isStill =
    isGone &&
    !under.some(({ kind }) => kind === "removed") &&
    raster &&
    boxes[0] &&
    fitBox(raster, boxes[0]).kind === "frame";
  const isUnmoved =
    saysMoved(statement) &&
    comparison.measured.isComplete &&
    !under.some(({ kind }) => kind === "moved");
  const isWrong = now && now.verdict === "contradicted";
  const there = boxes.map((box) => inOtherImage(box, comparison.measured));
  return {
    isWithheld: Boolean(isStill) || isUnmoved,
    pixels: [{ ...(isWrong ? now : verdict), box_px: boxes[0] }],
    ...(boxes.length > 0 && { inOther: { mediaId: comparison.other, boxes: there } }),
  };
};

/** A check is written in the task's words, so a model can pass it without having seen anything. */
const blank: Step = (claim, { isBlank }) => {
  if (!isBlank && !isPlaced(claim) && saysAllIsBlank(statementOf(claim)))
    return { isWithheld: true };
  const { needsEdges, doubtful } = isBlank
    ? appearanceIn(statementOf(claim))
    : { needsEdges: false, doubtful: true };
  if (!needsEdges || doubtful) return undefined;
  return {
    pixels: [
      { verdict: "contradicted", reason: "The image is one flat colour: nothing is there." },
    ],
  };
};

const place: Step = (claim, { raster, comparison }, checks) => {
  const statement = statementOf(claim);
  if (!isPlaced(claim) || checks.pixels.length > 0 || (comparison && compares(statement)))
    return undefined;
  if (!raster) {
    const reason = claim.mediaId
      ? "The image could not be read again."
      : "The claim does not say which image it is about.";
    return { pixels: [{ verdict: "inconclusive", reason }], isWithheld: !claim.mediaId };
  }
  const boxes = checks.boxes.map((box) => checkClaim(raster, box, statement));
  const points = claim.at.points.slice(0, 20).map((point) => checkPoint(raster, point, statement));
  const telling = points.find(({ verdict }) => verdict === "contradicted") ?? points[0];
  return {
    boxes: boxes.map(({ box_px }) => box_px),
    pixels: [...boxes, ...(telling ? [telling] : [])],
  };
};

/** The right colour does not make it the right button. */
const label: Step = (claim, { raster, reading }, { boxes: [box, another], pixels: [check] }) => {
  const text = box && !another && labelIn(statementOf(claim));
  const found = text && reading && findLabel(text, box, reading);
  if (!found || !check || !raster) return undefined;
  if (found.kind === "here") {
    const reason = check.reason.replace(
      "What it is or says was not checked.",
      `It reads “${text}”.`,
    );
    return { pixels: [{ ...check, reason }] };
  }
  const isEmpty = check.verdict === "contradicted" && /nothing is there/.test(check.reason);
  const there = found.holds
    ? `The model's box is on “${found.holds}”`
    : "The model's box does not hold it";
  if ((found.holds || isEmpty) && found.to) {
    const moved = checkClaim(raster, roundBox(found.to), statementOf(claim));
    const reason = `${there}, so this is where “${text}” is read.`;
    const pixels = [
      moved.verdict === "contradicted"
        ? moved
        : { ...moved, verdict: "inconclusive" as const, reason },
    ];
    return { boxes: [moved.box_px], pixels, isMoved: true };
  }
  if (check.verdict === "contradicted") return undefined;
  const verdict = found.holds ? "contradicted" : "inconclusive";
  return { pixels: [{ ...check, verdict, reason: `“${text}” is read elsewhere. ${there}.` }] };
};

/** A point on another text is not on its label. */
const pointedLabel: Step = (
  {
    at: {
      points: [point, another],
    },
    ...claim
  },
  { reading },
) => {
  const text = point && !another && labelIn(parseStatement(claim.meaning ?? claim.statement));
  const found = text && reading && findLabel(text, grow([...point, ...point], 4), reading);
  if (!found || found.kind === "here" || !found.holds) return undefined;
  return { pixels: [{ verdict: "contradicted", reason: `The point is on “${found.holds}”.` }] };
};

/** A text that is read is there. Whether it is the button that a claim denies is not known. */
const absence: Step = (claim, { reading }) => {
  const text = deniedIn(statementOf(claim));
  if (!text || !reading || checkText(text, reading).status !== "supported") return undefined;
  const isOfText = statementOf(claim).words.every(
    ({ key }) => !nouns.includes(key) || /text|文字/.test(key),
  );
  return isOfText
    ? { text: { verdict: "contradicted", claimed: `no ${text}`, read: text } }
    : { isWithheld: true };
};

const wording: Step = (claim, { reading, comparison }, { boxes }) => {
  if (!reading || claim.copy) return undefined;
  const statement = statementOf(claim);
  const quotesBoth =
    comparison && (compares(statement) || statement.isLimited || statement.literals.length > 1);
  const earlier = quotesBoth ? (comparison.earlier ?? { lines: [], unread: [] }) : undefined;
  const within = boxes.length === 1 && !quotesBoth && labelIn(statement) ? boxes[0] : undefined;
  const found = checkWording(claim, reading, { within, earlier });
  if (!found) return undefined;
  const isFound = !isPlaced(claim) && found.places.length === 1;
  return { text: found.check, ...(isFound && { boxes: found.places }) };
};

/** Those that need only the pixels, which can run while the text is still being read. */
export const pixelSteps = [change, blank, place];
export const textSteps = [label, pointedLabel, wording, absence];

/** Each step sees what those before it found. */
export function runSteps(steps: Step[], claim: Seen, material: Material, before: Checks): Checks {
  if (!isSeen(claim)) return before;
  return steps.reduce((checks, step) => ({ ...checks, ...step(claim, material, checks) }), before);
}
