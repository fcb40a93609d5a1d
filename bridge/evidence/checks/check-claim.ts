import { grow, heightOf, unionOf, widthOf } from "../../image/pixels/box.ts";
import { hasHue, toneOf, type Tone } from "../../image/pixels/color-names.ts";
import { distance, fromHex, toHex, type Rgb } from "../../image/pixels/color.ts";
import { fitBox, type Fit } from "../../image/pixels/fit-box.ts";
import { mayShow } from "../../image/pixels/presence.ts";
import {
  clamp,
  clampBox,
  wholeBox,
  type PixelBox,
  type Raster,
} from "../../image/pixels/raster.ts";
import { groundOf, inkOf, medianColor, rimOf, spreadOf } from "../../image/pixels/samples.ts";
import type { Point } from "../claim.ts";
import { parseStatement, type Statement } from "../parse/statement.ts";
import { appearanceIn, type Appearance, type NamedColor } from "./appearance.ts";

export interface PixelCheck {
  verdict: "supported" | "contradicted" | "inconclusive";
  /** Fitted to real edges where they are clear, and otherwise as given. */
  box_px: PixelBox;
  /** The fill of what is there, or its ink if it is text or a line drawing. */
  color: string;
  reason: string;
}

type Verdict = [verdict: PixelCheck["verdict"], reason: string];

/** Checks that something is at `box`, in the colour that `statement` names. It reads no text. */
export function checkClaim(
  raster: Raster,
  box: PixelBox,
  statement: Statement | string,
): PixelCheck {
  const given = clampBox(raster, box);
  const fit = fitBox(raster, given);
  const said = appearanceIn(typeof statement === "string" ? parseStatement(statement) : statement);
  const nearby = withSlack(raster, unionOf(given, fit.box));
  const isBlank = !fit.fitted && spreadOf(raster, nearby) <= 5;
  const [verdict, reason] =
    wrongColor(raster, nearby, said, fit) ??
    (isBlank ? judgeBlank(raster, said, fit) : judgeThing(raster, said, fit, given));
  return { verdict, box_px: fit.box, color: fit.color, reason };
}

/** Checks that the colour which `statement` names is near `point`, and that something is. */
export function checkPoint(
  raster: Raster,
  [x, y]: Point,
  statement: Statement,
): Omit<PixelCheck, "box_px"> {
  const around = (share: number) =>
    clampBox(raster, grow([x, y, x + 1, y + 1], Math.max(2, share * Math.min(raster.width, 2000))));
  const said = appearanceIn(statement);
  const here = medianColor(rimOf(raster, around(0.002)));
  const fit: Fit = { box: around(0.015), color: toHex(here), fitted: false, reason: "" };
  const isNamed =
    said.colors.length > 0 &&
    said.colors.every(({ range, asserted }) => asserted && range.is(toneOf(here)));
  const isLost = said.needsEdges && spreadOf(raster, around(0.05)) <= 5;
  const [verdict, reason]: Verdict =
    wrongColor(raster, fit.box, said, fit) ??
    (isLost
      ? judgeBlank(raster, said, fit)
      : isNamed
        ? ["supported", `The point is ${list(said.colors)} (${fit.color}).`]
        : ["inconclusive", "A point shows no edges."]);
  return { verdict, color: fit.color, reason };
}

/** A model's box is often a little off, and a near miss must not count against its claim. */
function withSlack(raster: Raster, box: PixelBox): PixelBox {
  const slack = (size: number) =>
    Math.max(2, clamp(size / 5, raster.width / 400, raster.width / 80));
  return clampBox(raster, grow(box, slack(widthOf(box)), slack(heightOf(box))));
}

const list = (colors: NamedColor[]) => [...new Set(colors.map(({ name }) => name))].join(" or ");

/** A colour is wrong only when next to none of it is in or around the box. */
function wrongColor(
  raster: Raster,
  nearby: PixelBox,
  said: Appearance,
  fit: Fit,
): Verdict | undefined {
  const asserted = said.colors.filter((color) => color.asserted);
  // White, grey and black are nearly everywhere, and must not excuse "white text on red".
  const hued = asserted.filter(({ range }) => !range.neutral);
  const telling = hued.length > 0 ? hued : asserted;
  const ranges = [...new Set(telling.map(({ range }) => range))];
  const thin = said.namesInk || said.namesBorder || fit.kind === "text";
  // A statement that lists dozens of colours is no claim about one.
  if (ranges.length === 0 || ranges.length > 24 || mayShow(raster, nearby, ranges, thin))
    return undefined;
  return ["contradicted", `Nothing at the box is ${list(telling)}; it measures ${fit.color}.`];
}

function judgeBlank(raster: Raster, said: Appearance, { color }: Fit): Verdict {
  const flat = `The box and its surroundings are one flat colour, ${color}`;
  const tone = toneOf(fromHex(color));
  const asserted = said.colors.filter((named) => named.asserted);
  const isNamed = asserted.length > 0 && asserted.every(({ range }) => range.is(tone));
  const isPage = distance(fromHex(color), medianColor(rimOf(raster, wholeBox(raster)))) <= 8;
  const isObject = !isPage && hasHue(tone);
  const agrees = asserted.length > 0 ? isNamed && (said.mayBeBlank || isObject) : said.saysBlank;
  if (agrees && !said.doubtful && !said.needsEdges) {
    return ["supported", `${flat}, as claimed.`];
  }
  if (said.mayBeBlank || isObject || (isNamed && !said.needsEdges)) {
    return ["inconclusive", `${flat}: an empty place, or the inside of something larger.`];
  }
  return ["contradicted", `${flat}: nothing is there.`];
}

function judgeThing(raster: Raster, said: Appearance, fit: Fit, given: PixelBox): Verdict {
  if (said.saysBlank && !said.doubtful && !said.needsEdges && holdsSomething(raster, given, fit)) {
    return ["contradicted", "The place is not empty: something is drawn there."];
  }
  if (!fit.fitted) return ["inconclusive", fit.reason];
  if (said.doubtful || said.saysBlank) {
    return ["inconclusive", "Something is there, but pixels cannot settle an absence or a change."];
  }
  if (said.colors.length === 0) {
    return ["supported", "A distinct element is there. What it is or says was not checked."];
  }
  const parts = partsOf(raster, said, fit);
  const matches = said.colors.map((named) => ({
    named,
    part: parts.find((part) => named.range.is(part.tone) && canMean(named, part, said, fit)),
  }));
  const asserted = matches.filter(({ named }) => named.asserted);
  const judged = asserted.length > 0 ? asserted : matches;
  const unmatched = judged.filter(({ part }) => !part).map(({ named }) => named);
  if (unmatched.length > 0) {
    return [
      "inconclusive",
      `Something is there, in ${fit.color}, but it is not clearly ${list(unmatched)}.`,
    ];
  }
  const found = judged.map(
    ({ named, part }) => `its ${part!.role} is ${named.name} (${toHex(part!.color)})`,
  );
  return ["supported", `A distinct element is there, and ${[...new Set(found)].join(" and ")}.`];
}

/** Marks well inside the box, or a thing in colour that the box is around. An empty card is neither. */
function holdsSomething(raster: Raster, given: PixelBox, { fitted, color }: Fit): boolean {
  const inside = clampBox(raster, grow(given, -widthOf(given) / 5, -heightOf(given) / 5));
  return spreadOf(raster, inside) > 60 || (fitted && hasHue(toneOf(fromHex(color))));
}

interface Part {
  role: "colour" | "text" | "border" | "background";
  color: Rgb;
  tone: Tone;
}

/** Of a filled rectangle, the text is not the fill, and the background is not the page. */
function canMean(
  named: NamedColor,
  { role }: Part,
  { colors }: Appearance,
  { kind }: Fit,
): boolean {
  if (!named.part || kind !== "frame") return true;
  if (named.part === "ink") return role === "text";
  // In "a blue button on a white background" the fill has been named already.
  return role === "colour" || (role === "background" && colors.some(({ part }) => !part));
}

/** The parts whose colour the statement may mean. White text does not make a blue button white. */
function partsOf(raster: Raster, said: Appearance, { box, color, kind }: Fit): Part[] {
  const part = (role: Part["role"], color: Rgb): Part => ({ role, color, tone: toneOf(color) });
  const own = part("colour", fromHex(color));
  const standsOut = ({ tone }: Part) => hasHue(tone) && !hasHue(own.tone);
  const parts = [own];
  if (said.namesGround) parts.push(part("background", groundOf(raster, box)));
  if (kind === "text" || Math.min(widthOf(box), heightOf(box)) < 12) return parts;
  const inside = grow(box, -Math.ceil(Math.min(widthOf(box), heightOf(box)) / 6));
  const text = part("text", inkOf(raster, inside, own.color));
  const border = part("border", medianColor(rimOf(raster, box)));
  const isControl = heightOf(box) < raster.width / 16;
  if (said.namesInk || (isControl && hasHue(text.tone))) parts.push(text);
  if (said.namesBorder || standsOut(border)) parts.push(border);
  return parts;
}
