import { colorNames, rangeAround, type ColorRange } from "../../image/pixels/color-names.ts";
import { fromHex, type Rgb } from "../../image/pixels/color.ts";
import { isNegation, type Statement } from "../parse/statement.ts";

export interface NamedColor {
  name: string;
  range: ColorRange;
  /** Plainly said of the boxed thing. Any other colour can never contradict the claim. */
  asserted: boolean;
  /** The part that it is said of, where the words say so. */
  part?: "ink" | "ground";
}

/** What a statement says that pixels can speak to. */
export interface Appearance {
  colors: NamedColor[];
  /** It denies something, or speaks of what is gone, was or should be. */
  doubtful: boolean;
  /** It may be true of a place where nothing is drawn. */
  mayBeBlank: boolean;
  /** It says that the place is blank. */
  saysBlank: boolean;
  /** It quotes text or names a control, which a flat fill cannot be. */
  needsEdges: boolean;
  namesInk: boolean;
  namesBorder: boolean;
  namesGround: boolean;
}

const words = (english: string, chinese: string) =>
  new RegExp(`\\b(?:${english.split(" ").join("|")})\\b|${chinese.split(" ").join("|")}`, "i");

const cues = {
  blank: words(
    "blank white\\s?space empty.(?:area|space|region) (?:area|region|space|place).is.empty nothing.(?:is.)?t?here",
    "空白 留白 (?:区域|这里|此处)[是为]空",
  ),
  // An empty cart or field is still drawn, and its emptiness is not the picture's.
  empty: words("empty", "为空 空的"),
  space: words(
    "unused space spacing gap margin padding gutter background backdrop transparent",
    "空 间距 间隙 边距 背景 底色 透明",
  ),
  place: words(
    "area region corner cent(?:er|re) canvas surface fill overlay panel sidebar sky wall floor " +
      "path route corridor pixel point cell",
    "区域 中心 画布 遮罩 面板 侧边栏 墙 地面 路径 通道 像素 单元格",
  ),
  ink: words(
    "text label link title heading font letters? lettering words? number icon caption message",
    "字 文本 标题 链接 图标 标签 提示",
  ),
  border: words("border(?:s|ed)? outlined? frame ring stroke", "框 描边 轮廓"),
  ground: words("background backdrop on", "背景 底"),
  control: words(
    "button icon text label link heading title logo checkbox badge",
    "按钮 图标 文字 链接 标题",
  ),
  code: words("css code stylesheet editor terminal", "代码 终端"),
  colorTalk: words("colou?r(?:s|ed)? fill(?:ed)? background border hex text", "色"),
};

/** After these, a colour belongs to a neighbour or is a word on the screen. */
const aside =
  /\b(?:next to|(?:left|right|top|bottom|end|instead) of|beside|besides|near|above|below|under|underneath|beneath|over|between|behind|before|after|around|inside|within|in (?:the|an?)|of (?:the|an?)|from|than|unlike|like|opposite|adjacent|follow\w*|preced\w*|point\w*|toward\w*|reads?|reading|says?|saying|label+ed|titled|named|called|lists)\b/gi;
const resumes = /(?<!\b(?:that|which) )\b(?:is|are|has|have|appears?)\b/i;
/** What stands just before a colour word that is only printed: a value, a class, a file's name. */
const printedAfter =
  /\b(?:word|option|value|choice)s? (?:is |are )?$|\b(?:bg|btn|text|is|border|colou?r)-$|["'`“/._]$|写着|写有|名为|标有|内容[为是]|选项[为是]?$/i;
/** In Chinese the neighbour comes first: 红色横幅下方的按钮. */
const asideEnds = /[上下左右前后][方侧边面]|旁|附近|之间|[内里中上下]的|[内里中]有/;

/** Colour words that name no colour. */
const idiom =
  /^(?:white[ -]?(?:space|list|paper|label)|black[ -]?(?:list|friday|box test)|red[ -](?:hat|team|envelope|packet)|blue[ /-]green deploy|gr[ae]y[ -]?scale|(?:gold|silver|bronze) (?:plan|tier|member|medal|price|sponsor)|green (?:energy|tea)|golden (?:ratio|gate)|黑色星期|白色情人|绿色(?:通道|能源|食品|出行)|灰色地带|红色警戒)/i;
/** As often a thing as a colour. */
const alsoThings = /^(?:olive|lime|mint|salmon|peach|cream|coral|tan|ivory|navy)$/i;

const ranges = new Map(
  colorNames.flatMap(([english, chinese, range]) =>
    `${english} ${chinese}`.split(" ").map((name) => [name, range] as const),
  ),
);
const alternatives = (column: 0 | 1) =>
  colorNames
    .flatMap((row) => row[column].split(" "))
    .sort((a, b) => b.length - a.length)
    .join("|");
// A Chinese colour word counts only before 色 or a part that it colours, so 红包 and 蓝牙 do not.
const colorWord = new RegExp(
  `\\b(${alternatives(0)})(?:d?ish)?\\b|(${alternatives(1)})(?=(?:${alternatives(1)})?色|(?<=[红橙黄绿蓝紫粉白灰黑])(?:[底字框]|的$|点(?!击)))|#([\\da-f]{6}|[\\da-f]{3})\\b|rgba?\\((\\d{1,3}[, ]{1,2}\\d{1,3}[, ]{1,2}\\d{1,3})(?:, ?1)?\\)`,
  "gi",
);

/** A comma inside a list of colours ends nothing. */
const clauseEnd = new RegExp(
  `[;，；。]|\\.\\s|\\bbut\\b|而是|,(?<!\\b(?:${alternatives(0)}),|rgba?\\([\\d, ]{1,16})`,
  "gi",
);
const listGoesOn = /^色?[\s,、/]*(?:and|or|和|或|与)?\s*$/i;

/** ▮ stands for the colour word. */
const partNames = [
  ["ink", /▮(?: (?:text|letters|lettering|font)\b|色?的?(?:文?字|文本))/i],
  [
    "ground",
    /▮(?: background\b|色?的?(?:底|背景))|(?:background(?: colou?r)? is |(?:背景|底)色?[是为])▮/i,
  ],
] as const;

export function appearanceIn(statement: Statement): Appearance {
  const { plain, words, link, literals, verdict, change, isLimited, isNegated } = statement;
  const denials = words.filter(isNegation).map(({ start }) => start);
  // "The red badge is missing" denies the badge, and "a red button with no icon" only the icon.
  const isAbsent = denials.some(
    (start) => start === words.at(-1)!.start || start === (link?.end ?? -2) + 1,
  );
  // A check that failed says what should be there, not what is.
  const certain = !isLimited && !change && !isAbsent && (verdict ?? "pass") === "pass";
  const saysBlank = cues.blank.test(plain);
  const isNothing = /^(?:there is )?nothing (?:is )?t?here\W?$/i.test(plain);
  const doubtful = !isNothing && (!certain || isNegated || (cues.empty.test(plain) && !saysBlank));
  const needsEdges = literals.length > 0 || cues.control.test(plain);
  const ends = [...plain.slice(0, 2000).matchAll(clauseEnd)];
  const colors = [undefined, ...ends].flatMap((before, at) => {
    const start = before ? before.index + before[0].length : 0;
    const denial = (denials.find((one) => one >= start) ?? Infinity) - start;
    return colorsIn(plain.slice(start, ends[at]?.index ?? 2000), certain ? denial : -1, at === 0);
  });
  return {
    colors,
    doubtful,
    mayBeBlank:
      doubtful || saysBlank || cues.space.test(plain) || (cues.place.test(plain) && !needsEdges),
    saysBlank,
    needsEdges,
    namesInk: cues.ink.test(plain),
    namesBorder: cues.border.test(plain),
    namesGround: cues.ground.test(plain),
  };
}

const fromChannels = (text: string): Rgb =>
  text.split(/[, ]+/).reduce((color, channel) => (color << 8) | Math.min(255, Number(channel)), 0);

/** Only a colour that stands before `assertedUntil` is plainly said. */
function colorsIn(clause: string, assertedUntil: number, opens: boolean): NamedColor[] {
  let previous = { end: 0, asserted: true };
  return [...clause.matchAll(colorWord)].flatMap((match) => {
    const [name, english, chinese, hex, rgb] = match;
    const [before, after] = [clause.slice(0, match.index), clause.slice(match.index + name.length)];
    if (idiom.test(name + after)) return [];
    // #404 and #123456 are more often numbers.
    if (hex && /^\d+$/.test(hex) && !cues.colorTalk.test(clause)) return [];
    const exact = hex ? fromHex(hex) : rgb ? fromChannels(rgb) : undefined;
    const range =
      exact !== undefined ? rangeAround(exact) : ranges.get((english ?? chinese)!.toLowerCase());
    const startsSentence = opens && before.trim() === "";
    const isPredicate =
      / (?:button|icon|background|colou?r) is $/.test(before) && after.trim() === "";
    const isName =
      english && !isPredicate && /^[A-Z]/.test(name) && (!startsSentence || /^ [A-Z]/.test(after));
    const neighbour = [...before.matchAll(aside)].at(-1);
    const elsewhere =
      (neighbour && !resumes.test(before.slice(neighbour.index))) ||
      asideEnds.test(after.split(/位于|在/)[0]!);
    const printed = printedAfter.test(before) || (/:\s*$/.test(before) && cues.code.test(clause));
    const inDoubtfulList = !previous.asserted && listGoesOn.test(before.slice(previous.end));
    const asserted =
      match.index < assertedUntil &&
      !inDoubtfulList &&
      !isName &&
      !elsewhere &&
      !printed &&
      !alsoThings.test(name);
    previous = { end: match.index + name.length, asserted };
    const part = partNames.find(([, said]) => said.test(`${before.slice(-30)}▮${after}`))?.[0];
    return range ? [{ name: chinese ? `${name}色` : name, range, asserted, part }] : [];
  });
}

/** That the whole picture shows nothing, or no text. Only a flat picture bears that out. */
export const saysAllIsBlank = ({ plain }: Statement) =>
  /^(?:the (?:page|image|screen(?:shot)?) is (?:\w+ly )?(?:blank|empty)|(?:there is )?no text(?: is \w+)?|(?:页面|图片|屏幕)[是为]?空白的?|(?:图中)?没有(?:任何)?文字)\W?$/i.test(
    plain,
  );
