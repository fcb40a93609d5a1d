import { convertRgbToOklab } from "culori/fn";
import { channelsOf, type Rgb } from "./color.ts";

/** A colour in OKLCH: lightness 0-1, chroma 0 to about 0.3, hue in degrees. */
export interface Tone {
  lightness: number;
  chroma: number;
  hue: number;
}

export function toneOf(color: Rgb): Tone {
  const [r, g, b] = channelsOf(color);
  const lab = convertRgbToOklab({ r: r / 255, g: g / 255, b: b / 255 });
  return toneFrom(lab.l, lab.a, lab.b);
}

/** From OKLab. */
export function toneFrom(lightness: number, a: number, b: number): Tone {
  const hue = (Math.atan2(b, a) * 180) / Math.PI;
  return { lightness, chroma: Math.hypot(a, b), hue: (hue + 360) % 360 };
}

/** What a colour name covers. People disagree at the margins, so there are two bounds. */
export interface ColorRange {
  neutral: boolean;
  /** Most people would use the name. */
  is(tone: Tone): boolean;
  /** Somebody might. */
  couldBe(tone: Tone): boolean;
}

type Between = [least: number, most: number];

const within = (value: number, [least, most]: Between) => value >= least && value <= most;
const hueWithin = (hue: number, [from, to]: Between, margin = 0) =>
  (hue - from + margin + 720) % 360 <= to - from + 2 * margin;

/** A pale tint carries its hue with less chroma than a middle tone needs. */
export const hasHue = ({ lightness, chroma }: Tone) => chroma >= (lightness > 0.88 ? 0.02 : 0.045);

function hued(hues: Between, lightness: Between = [0.2, 0.99], margin = 20): ColorRange {
  return {
    neutral: false,
    is: (tone) => hasHue(tone) && hueWithin(tone.hue, hues) && within(tone.lightness, lightness),
    couldBe: ({ chroma, hue, lightness }) =>
      chroma >= (lightness > 0.88 ? 0.008 : 0.016) && hueWithin(hue, hues, margin),
  };
}

function neutral(surely: Between, perhaps: Between): ColorRange {
  return {
    neutral: true,
    is: (tone) => !hasHue(tone) && within(tone.lightness, surely),
    couldBe: (tone) => tone.chroma < 0.07 && within(tone.lightness, perhaps),
  };
}

/** English words, Chinese words (as they stand before 色), and what they cover. */
export const colorNames: [english: string, chinese: string, range: ColorRange][] = [
  ["red crimson scarlet maroon burgundy", "红 紅 赤", hued([8, 38])],
  ["coral salmon peach", "珊瑚", hued([15, 65], [0.6, 0.95])],
  ["orange", "橙 橘 橘黄 橙黄", hued([38, 75], [0.5, 0.99])],
  ["amber gold golden", "金 金黄 琥珀", hued([62, 102], [0.55, 0.99])],
  ["yellow", "黄 黃", hued([80, 115], [0.65, 0.99])],
  ["brown bronze", "棕 褐 咖啡", hued([30, 90], [0.2, 0.62])],
  ["beige cream tan ivory khaki", "米 米白 米黄 卡其", hued([55, 115], [0.7, 1])],
  ["lime olive", "橄榄", hued([105, 145])],
  ["green emerald mint", "绿 綠", hued([122, 172], undefined, 26)],
  ["teal cyan turquoise aqua", "青", hued([172, 225], undefined, 30)],
  ["blue navy azure", "蓝 藍 藏青", hued([225, 276], undefined, 26)],
  ["indigo", "靛 靛蓝", hued([265, 305])],
  ["purple violet lavender lilac", "紫", hued([284, 332])],
  ["magenta fuchsia", "洋红 品红 玫红 紫红", hued([315, 365])],
  ["pink", "粉 粉红 桃红", hued([335, 380], [0.55, 0.99])],
  ["white", "白", neutral([0.95, 1.01], [0.8, 1.01])],
  ["gray grey silver charcoal", "灰 银 銀", neutral([0.3, 0.97], [0.15, 0.995])],
  ["black", "黑", neutral([0, 0.3], [0, 0.55])],
];

/** What a hex value covers. A model's hex is an estimate, so only another hue or depth is wrong. */
export function rangeAround(color: Rgb): ColorRange {
  const wanted = toneOf(color);
  const { lightness, chroma, hue } = wanted;
  const apart = (tone: Tone) => {
    const turn = Math.cos(((tone.hue - hue) * Math.PI) / 180);
    const across = tone.chroma ** 2 + chroma ** 2 - 2 * tone.chroma * chroma * turn;
    return Math.sqrt(Math.max(0, across) + (tone.lightness - lightness) ** 2);
  };
  const isNeutral = !hasHue(wanted);
  const family = isNeutral
    ? neutral([0, 0], [lightness - 0.35, lightness + 0.35])
    : hued([hue, hue], undefined, 35);
  return {
    neutral: isNeutral,
    is: (tone) => apart(tone) < 0.05,
    couldBe: (tone) => apart(tone) < 0.06 || family.couldBe(tone),
  };
}
