import { centreOf } from "../coordinates.ts";
import { areaOf, heightOf, overlapOf, widthOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Reading } from "../../image/text/reading.ts";
import type { Claim } from "../claim.ts";
import { isNegation, statementOf, type Statement } from "../parse/statement.ts";
import { familyOf, nouns } from "../parse/vocabulary.ts";
import type { Word } from "../parse/words.ts";
import { checkText, findText, type TextCheck } from "./text.ts";

/** What local reading makes of all the text in one claim. */
export interface WordingCheck {
  verdict: TextCheck["status"];
  /** Of a contradiction: what the claim has, and what is read in its place. */
  claimed?: string;
  read?: string;
}

/** The quotations and numbers that a claim says are written in the image. */
export function textsIn(claim: Claim): Word[] {
  const { words, value, plain, isNegated, verdict = "pass" } = statementOf(claim);
  if (verdict !== "pass" || claim.state === "unknown") return [];
  // What stands before a denial is still said to be there, unless the denial is all that is said.
  const denial = words.find(isNegation)?.start ?? Infinity;
  if (isNegated && value.length === 0) return [];
  const isEstimate =
    claim.state !== "visible_fact" || /\b(?:about|approximately|roughly)\b|约|\d ?px/i.test(plain);
  const said = new Set(value.length > 0 ? value : words);
  const isText = (word: Word) =>
    word.kind === "quote"
      ? word.text.trim() !== ""
      : !isEstimate && word.kind === "number" && /\d/.test(word.text) && said.has(word);
  return words.filter((word) => word.start < denial && isText(word)).slice(0, 50);
}

/** The text that a claim says is not in the image, as in `there is no "Save" button`. */
export function deniedIn({ subject, value, isNegated, verdict }: Statement): string | undefined {
  const [quote, ...more] = [...subject, ...value].filter(({ key }) => !nouns.includes(key));
  const isDenied =
    isNegated !== (verdict === "fail") && (subject.length === 0 || value.length === 0);
  return isDenied && quote?.kind === "quote" && more.length === 0 ? quote.text : undefined;
}

/**
 * Checks each text of a claim. `earlier` is the image that it is compared with: a claim of a change
 * quotes from both, and only what something "became" must be in its own.
 */
export function checkWording(
  claim: Claim,
  reading: Reading,
  { within, earlier }: { within?: PixelBox; earlier?: Reading },
): { check: WordingCheck; places: PixelBox[] } | undefined {
  const { link } = statementOf(claim);
  const texts = textsIn(claim);
  if (texts.length === 0) return undefined;
  const checks = texts.map(({ text, kind, start }): TextCheck => {
    const options = { quoted: kind === "quote", within: texts.length === 1 ? within : undefined };
    const own = checkText(text, reading, options);
    const isNew = link && /became|变为/.test(link.verb) && start >= link.end;
    if (!earlier || isNew || own.status === "supported") return own;
    const other = checkText(text, earlier, options);
    if (other.status === "supported") return { status: "supported", boxes: [] };
    return other.status === own.status ? own : { status: "inconclusive" };
  });
  const [only, another] = checks;
  const statement = statementOf(claim);
  const isItsPlace =
    labelIn(statement) ?? (statement.value.length === 1 && statement.value[0] === texts[0]);
  const read =
    only?.status === "supported" && !another && texts[0]!.kind === "quote" && isItsPlace
      ? only.boxes
      : [];
  // The same words may stand a second time where they could not be read.
  const shape = (box: PixelBox) => widthOf(box) / heightOf(box);
  const places = read.filter(
    (box) => !reading.unread.some((other) => Math.abs(Math.log(shape(other) / shape(box))) < 0.25),
  );
  return {
    check: sumUp(
      texts.map(({ text }) => text),
      checks,
    ),
    places,
  };
}

/** Local reading may pass over a short word, and failing to read is no contradiction. */
function lacksOnly(read: string, claimed: string): boolean {
  const [found, words] = [read, claimed].map((text) => text.trim().split(/\s+/)) as [
    string[],
    string[],
  ];
  return (
    found.length === words.length - 1 &&
    words.some(
      (word, at) =>
        /^[a-z]{1,2}$/.test(word) &&
        word !== "no" &&
        words.toSpliced(at, 1).join() === found.join(),
    )
  );
}

export function sumUp(texts: string[], checks: TextCheck[]): WordingCheck {
  const at = checks.findIndex(
    (check, index) => check.status === "contradicted" && !lacksOnly(check.read, texts[index]!),
  );
  const wrong = checks[at];
  if (wrong?.status === "contradicted")
    return { verdict: "contradicted", claimed: texts[at], read: wrong.read };
  const isRead = checks.every(({ status }, index) => status === "supported" || texts[index] === "");
  return { verdict: isRead ? "supported" : "inconclusive" };
}

/** A thing that carries its text on itself. A field's or a checkbox's label stands beside it. */
const carrier = "(?:button|link|tab|heading|text|label|按钮|链接|标签页|标题|文字)";
const opening = String.raw`^(?:there is )?(?:[Tt]he |an? |有)?`;
const ending = "(?= is |是|[,，]|$)";
const quoted = new RegExp(
  String.raw`${opening}(?:(?:[a-z]+ ){0,2}?|\p{sc=Han}{1,3}色的?)["“]░+["”](?: ?${carrier}${ending}|$)`,
  "u",
);
const unquoted = new RegExp(
  String.raw`${opening}(?:[a-z]+ ){0,2}?(\p{Lu}[\p{L}\d]*(?: [\p{L}\d]+){0,3}?|[a-z]+|\p{sc=Han}{2,8}?) ?${carrier}${ending}|^(\p{Lu}\p{L}*(?: \p{L}+){0,2})$`,
  "u",
);

/** The text that a claim names its thing by: `the "Save" button`, `the Save button` or `Save`. */
export function labelIn({
  plain,
  words,
  isNegated,
  change,
  verdict,
}: Statement): string | undefined {
  if (isNegated || change || verdict === "fail" || plain.length > 500) return undefined;
  if (quoted.test(plain)) return words.find(({ kind }) => kind === "quote")?.text;
  const label = unquoted.exec(plain)?.slice(1).join("");
  return label && !familyOf.has(label) && !/^(?:the|an?)$/i.test(label) ? label : undefined;
}

export type LabelPlace =
  | { kind: "here" }
  /** The box holds another text, or none. `to` is as large, around the label's only place. */
  | { kind: "elsewhere"; holds?: string; to?: PixelBox };

/** Where a label is, seen from the box that a claim gives its thing. Unknown if it is not read. */
export function findLabel(label: string, box: PixelBox, reading: Reading): LabelPlace | undefined {
  const isInside = (text: PixelBox) =>
    overlapOf(text, box) > Math.min(areaOf(text), areaOf(box)) / 2;
  if (findText(label, reading).some(isInside)) return { kind: "here" };
  const places = reading.lines.filter(({ text }) => text.toLowerCase() === label.toLowerCase());
  const [place, another] = places;
  // A far taller box is around what the label heads, such as the panel of a tab.
  if (!place || heightOf(box) > 6 * heightOf(place.box)) return undefined;
  const held = reading.lines.find(
    (line) => isInside(line.box) && line.confidence > 0.7 && line.text.length > 1,
  );
  const [x, y] = centreOf(place.box);
  const [across, down] = [
    Math.max(
      widthOf(place.box),
      held ? widthOf(box) - widthOf(held.box) + widthOf(place.box) : widthOf(box),
    ) / 2,
    Math.max(heightOf(place.box), heightOf(box)) / 2,
  ];
  return {
    kind: "elsewhere",
    holds: held?.text,
    ...(!another && { to: [x - across, y - down, x + across, y + down] }),
  };
}
