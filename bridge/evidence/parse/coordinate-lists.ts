import { transposed, type Box, type Point } from "../claim.ts";
import { cut, findUnquoted, unwrapCode, without, type TextRange } from "./cut.ts";

const tag = (name: string) => String.raw`<[|｜]{1,2}${name}[|｜]{1,2}>`;
const tuple = String.raw`[[［][-−\d.,，\s]{3,80}[\]］]`;
const list = String.raw`[[［]\s{0,4}${tuple}(?:\s{0,4}[,，]?\s{0,4}${tuple}){0,2000}\s{0,4}[\]］]`;
const named = String.raw`(?:\b(?:(?:b?box|point)(?:_2d)?|points|coordinates?)|坐标) ?[=:：] ?`;
const coordinates = new RegExp(
  [
    String.raw`${tag("(?:box|point)")}([^<\n]*)${tag("/(?:box|point)")}`,
    String.raw`${named}(${list}|${tuple})`,
    String.raw`[(（](${list})[)）]`,
    String.raw`(?:\bat |@ ?|位于 ?)?(${list})`,
  ].join("|"),
  "gi",
);
const references = new RegExp(tag("/?ref"), "g");
const onlyList = new RegExp(`^${list}$`);

/** GLM wraps its answer in marks, and Qwen and Gemini put a box under a key of their own. */
export function withoutModelMarks(reply: string): string {
  return reply
    .split("\n")
    .map((line) =>
      without(line, findUnquoted(line, /<\|(?:begin|end)_of_box\|>/g)).replace(
        /(?<=\w+[:：].{0,200} )\{"((?:b?box|point)_2d)": ?(\[[\d, ]+\])\}$/,
        "$1=$2",
      ),
    )
    .join("\n");
}

/**
 * Takes the boxes and points out of a line. A list that cannot be used is never mended: it stays
 * in the text, where it keeps the line from agreeing with one that gives another place.
 */
export function takeCoordinates(line: string, { keepValues = false, yFirst = false } = {}) {
  const text = unwrapCode(without(line, findUnquoted(line, references)), onlyList);
  const boxes: Box[] = [];
  const points: Point[] = [];
  const unusable: string[] = [];
  const taken: TextRange[] = [];
  for (const found of findUnquoted(text, coordinates)) {
    if (keepValues && isValue(text, found)) continue;
    const written = found.groups.find((group) => group !== undefined) ?? "";
    const tuples = written.match(/[-−\d.][^[\]［］]*/g) ?? [];
    const values = tuples.map((one) =>
      one
        .trim()
        .split(/[,，]/)
        .map((value) => (value.trim() ? Number(value) : NaN))
        // Most models other than DeepSeek's count to 1000.
        .map((value) => (value === 1000 ? 999 : value)),
    );
    // One bad point spoils a path, but one bad box does not spoil the others.
    const given = { boxes: values.filter(isBox), points: values.every(isPoint) ? values : [] };
    // Gemini's key has y first, whichever order was asked for.
    const usable = yFirst || text.startsWith("box_2d", found.start) ? transposed(given) : given;
    boxes.push(...usable.boxes);
    points.push(...usable.points);
    if (usable.boxes.length + usable.points.length < Math.max(1, values.length)) {
      unusable.push(written);
      continue;
    }
    taken.push(found);
  }
  return { rest: cut(text, taken), boxes, points, unusable };
}

const placeWords =
  /\b(?:position|location|located|place|box|bbox|bounds|cent(?:er|re)|coordinates?|points?|path|route|trajectory|start|end)\b|位置|坐标|框|中心|路径|路线|轨迹|[起终]点/i;

/** "The matrix is [[1,2],[3,4]]" gives numbers that were read, and those may not shift. */
function isValue(text: string, { start }: TextRange): boolean {
  const before = text.slice(Math.max(0, start - 200), start);
  const follows = /(?:\b(?:is|are|reads|equals)|[=是为]) ?$/.test(before);
  return follows && /[[［]/.test(text[start]!) && !placeWords.test(before);
}

const inRange = (value: number) => Number.isInteger(value) && value >= 0 && value <= 999;

function isPoint(values: number[]): values is Point {
  return values.length === 2 && values.every(inRange);
}

function isBox(values: number[]): values is Box {
  return (
    values.length === 4 &&
    values.every(inRange) &&
    values[0]! < values[2]! &&
    values[1]! < values[3]!
  );
}
