import type { Random } from "./random.ts";
import type { Target } from "./targets.ts";
import { hues, type Hue } from "./theme.ts";

const chinese = {
  red: "红",
  orange: "橙",
  yellow: "黄",
  green: "绿",
  teal: "青",
  blue: "蓝",
  purple: "紫",
  pink: "粉",
};
const wheel = Object.keys(hues) as Hue[];

/** A statement about `target`, in one of the forms that a model uses. */
export function describe(random: Random, { kind, text }: Target, hue?: Hue): string {
  const says = text ? ` "${text}"` : "";
  if (!hue) return random.pick([`The${says} ${kind} is visible`, `页面上有 ${kind}${says}`]);
  return random.pick([
    `A ${hue} ${kind}${says}`,
    `The${says} ${kind} is ${hue}`,
    `There is a ${hue} ${kind} below the heading`,
    `${says} ${kind} 是${chinese[hue]}色的`,
  ]);
}

/** Any hue but this one and its two neighbours, which a person might also call it. */
export function wrongHue(random: Random, hue: Hue): Hue {
  return wheel[(wheel.indexOf(hue) + random.int(2, wheel.length - 2)) % wheel.length]!;
}
