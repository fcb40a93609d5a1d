// What a model says around the form that it was asked for. Only what is known to be harmless is
// passed over: any other line may quote the image, or take a claim back.
import { parseStatement, type Statement } from "./statement.ts";

export const endsInColon = (line: string) => /[:：]\W*$/.test(line.slice(-9));

const doubts = ({ isHedged, isNegated }: Statement) => isHedged || isNegated;

/** Such as "Here is my answer:". */
export function isLeadIn(line: string): boolean {
  const said = parseStatement(line);
  const isOfReply =
    /\b(?:answers?|reply|results?|analysis|findings|decisions|verdicts|transcri\w+|table|based on|I (?:see|found|checked))\b|回答|结果|分析|转写|表格/i;
  const hasValue = said.words.some(({ kind }) => kind === "number" || kind === "quote");
  return isOfReply.test(line) && !doubts(said) && !said.isLimited && !hasValue;
}

/** A line that ends in a colon, and may begin something that the model only quotes. */
export const mayQuote = (line: string) => endsInColon(line) && !isLeadIn(line);

export const isSignOff = (line: string) =>
  /^\W*(?:(?:let me know|feel free|I hope|hope this)\b[a-z ']*|(?:如需|如果需要|如有|希望)\p{sc=Han}{0,12}(?:，请告诉我)?)?\W*$/iu.test(
    line,
  );

/** A heading that only names the form. */
export const isFormHeading = (line: string) =>
  /^[#* ]*(?:claims|evidence|陈述|证据)[*:： ]*$/i.test(line);

/** Whether a line doubts, denies, or gives a value or a name that `known` lacks. */
export function unsettles(line: string, known: string): boolean {
  const said = parseStatement(line);
  const isValue = ({ kind, text, start }: Statement["words"][number]) =>
    (kind && kind !== "symbol") || (start > 0 && /^\p{Lu}./u.test(text));
  return doubts(said) || said.words.some((word) => isValue(word) && !known.includes(word.text));
}
