import type { EvidenceState } from "../../../shared/evidence.ts";
import type { Claim } from "../claim.ts";
import { takeCoordinates } from "./coordinate-lists.ts";
import { cut, findUnquoted, unwrapCode } from "./cut.ts";

const id = String.raw`[a-z\d_]+(?:[-.:#/][a-z\d_]+)*`;
const mediaField = String.raw`media\\?_id\*{0,2} ?[=:：＝] ?[<]?(${id})>?`;
const mediaIds = new RegExp(
  String.raw`[[(（【]${mediaField}[\])）】]|\*{0,2}${mediaField}\*{0,2}[;；]?|^[[(【]?(media_\d+)(?:[\])】]| ?[:：;；|])`,
  "gi",
);
const onlyId = new RegExp(String.raw`^(?:${mediaField};?|media_\d+)$`);
// On any other line than an image_candidate's, this is a list of numbers.
const singleBrackets = /(?<!(?:\b(?:is|are|reads)|[[,=:是为]) ?)\[\d+(?:, ?\d+){3}\](?=[.。]?$)/;
const nextChecks = /[([（]?\*{0,2}\bnext[_ ]check\*{0,2} ?[=:：]\*{0,2}/gi;

/** The image that a line binds itself to. A line that names several keeps them in its text. */
export function takeMediaId(line: string): { rest: string; mediaId?: string } {
  const text = unwrapCode(line, onlyId);
  const found = findUnquoted(text, mediaIds);
  const ids = new Set(found.map(({ groups }) => groups.find(Boolean)));
  const isList = found.some(({ end }) => /^ ?[,，、&+] ?media_\d/.test(text.slice(end, end + 12)));
  if (ids.size === 0) return { rest: line, mediaId: namedIn(text) };
  if (ids.size > 1 || isList) return { rest: line };
  return { rest: cut(text, found), mediaId: [...ids][0] };
}

/** The one id among a line's own words, unless that is what the line compares with. */
function namedIn(text: string): string | undefined {
  const found = findUnquoted(text, /\bmedia_\d+\w*/g);
  const [id, another] = new Set(found.map(({ start, end }) => text.slice(start, end)));
  const before = text.slice(0, found[0]?.start).slice(-20);
  return another || /\b(?:than|from|to|with|unlike|as)(?: in)? $|[比与和于] ?$/.test(before)
    ? undefined
    : id;
}

function takeNextCheck(text: string): { rest: string; nextCheck?: string } {
  const [found] = findUnquoted(text, nextChecks);
  if (!found) return { rest: text };
  const check = text.slice(found.end).trim();
  return {
    rest: cut(text, [{ start: found.start, end: text.length }]),
    nextCheck: /[([（]/.test(text[found.start]!) ? check.replace(/[)\]）][.。]?$/, "") : check,
  };
}

/** The claim that a line makes once its mark is gone. */
export function claimOf(text: string, state: EvidenceState, yFirst = false): Claim {
  const { rest: unbound, mediaId } = takeMediaId(text.trim());
  const keepValues = state !== "image_candidate";
  const line = keepValues ? unbound : unbound.replace(singleBrackets, "[$&]");
  const { rest, boxes, points, unusable } = takeCoordinates(line, { keepValues, yFirst });
  const { rest: statement, nextCheck } = takeNextCheck(rest);
  const fault =
    unusable.length > 0 &&
    `${unusable[0]!.slice(0, 60)} is no place: a box or point needs integers from 0 to 999, and a box its top left corner first.`;
  return {
    statement,
    state,
    boxes,
    points,
    ...(mediaId && { mediaId }),
    ...(nextCheck && { nextCheck }),
    ...(fault && { fault }),
  };
}
