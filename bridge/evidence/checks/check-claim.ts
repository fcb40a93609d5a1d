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
import { readStatement, type NamedColor, type Reading } from "./statement.ts";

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
export function checkClaim(raster: Raster, box: PixelBox, statement: string): PixelCheck {
  const given = clampBox(raster, box);
  const fit = fitBox(raster, given);
  const reading = readStatement(statement);
  const nearby = withSlack(raster, unionOf(given, fit.box));
  const isBlank = !fit.fitted && spreadOf(raster, nearby) <= 5;
  const [verdict, reason] =
    wrongColor(raster, nearby, reading, fit) ??
    (isBlank ? judgeBlank(raster, reading, fit) : judgeThing(raster, reading, fit));
  return { verdict, box_px: fit.box, color: fit.color, reason };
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
  reading: Reading,
  fit: Fit,
): Verdict | undefined {
  const asserted = reading.colors.filter((color) => color.asserted);
  // White, grey and black are nearly everywhere, and must not excuse "white text on red".
  const hued = asserted.filter(({ range }) => !range.neutral);
  const telling = hued.length > 0 ? hued : asserted;
  const ranges = [...new Set(telling.map(({ range }) => range))];
  const thin = reading.namesInk || reading.namesBorder || fit.kind === "text";
  // A statement that lists dozens of colours is no claim about one.
  if (ranges.length === 0 || ranges.length > 24 || mayShow(raster, nearby, ranges, thin))
    return undefined;
  return ["contradicted", `Nothing at the box is ${list(telling)}; it measures ${fit.color}.`];
}

function judgeBlank(raster: Raster, reading: Reading, { color }: Fit): Verdict {
  const flat = `The box and its surroundings are one flat colour, ${color}`;
  const tone = toneOf(fromHex(color));
  const asserted = reading.colors.filter((named) => named.asserted);
  const isNamed = asserted.length > 0 && asserted.every(({ range }) => range.is(tone));
  const isPage = distance(fromHex(color), medianColor(rimOf(raster, wholeBox(raster)))) <= 8;
  const isObject = !isPage && hasHue(tone);
  const agrees =
    asserted.length > 0 ? isNamed && (reading.mayBeBlank || isObject) : reading.saysBlank;
  if (agrees && !reading.doubtful && !reading.needsEdges) {
    return ["supported", `${flat}, as claimed.`];
  }
  if (reading.mayBeBlank || isObject || (isNamed && !reading.needsEdges)) {
    return ["inconclusive", `${flat}: an empty place, or the inside of something larger.`];
  }
  return ["contradicted", `${flat}: nothing is there.`];
}

function judgeThing(raster: Raster, reading: Reading, fit: Fit): Verdict {
  if (!fit.fitted) return ["inconclusive", fit.reason];
  if (reading.doubtful || reading.saysBlank) {
    return ["inconclusive", "Something is there, but pixels cannot settle an absence or a change."];
  }
  if (reading.colors.length === 0) {
    return ["supported", "A distinct element is there. What it is or says was not checked."];
  }
  const parts = partsOf(raster, reading, fit);
  const matches = reading.colors.map((named) => ({
    named,
    part: parts.find((part) => named.range.is(part.tone) && canMean(named, part, reading, fit)),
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

interface Part {
  role: "colour" | "text" | "border" | "background";
  color: Rgb;
  tone: Tone;
}

/** Of a filled rectangle, the text is not the fill, and the background is not the page. */
function canMean(named: NamedColor, { role }: Part, { colors }: Reading, { kind }: Fit): boolean {
  if (!named.part || kind !== "frame") return true;
  if (named.part === "ink") return role === "text";
  // In "a blue button on a white background" the fill has been named already.
  return role === "colour" || (role === "background" && colors.some(({ part }) => !part));
}

/** The parts whose colour the statement may mean. White text does not make a blue button white. */
function partsOf(raster: Raster, reading: Reading, { box, color, kind }: Fit): Part[] {
  const part = (role: Part["role"], color: Rgb): Part => ({ role, color, tone: toneOf(color) });
  const own = part("colour", fromHex(color));
  const standsOut = ({ tone }: Part) => hasHue(tone) && !hasHue(own.tone);
  const parts = [own];
  if (reading.namesGround) parts.push(part("background", groundOf(raster, box)));
  if (kind === "text" || Math.min(widthOf(box), heightOf(box)) < 12) return parts;
  const inside = grow(box, -Math.ceil(Math.min(widthOf(box), heightOf(box)) / 6));
  const text = part("text", inkOf(raster, inside, own.color));
  const border = part("border", medianColor(rimOf(raster, box)));
  const isControl = heightOf(box) < raster.width / 16;
  if (reading.namesInk || (isControl && hasHue(text.tone))) parts.push(text);
  if (reading.namesBorder || standsOut(border)) parts.push(border);
  return parts;
}
