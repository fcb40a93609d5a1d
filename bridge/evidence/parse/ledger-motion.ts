import { parseStatement } from "./statement.ts";
import { nouns } from "./vocabulary.ts";

// Words that assert motion, change or cause. Those that as often name something still are left
// out: a drop shadow, a scroll bar, a toggle switch, a slide, a play button, a loading spinner.
const english = new Set(
  `move moves moved moving movement motion zoom zooms zoomed zooming
  transition transitions transitioned transitioning burning burns
  pans panned panning scrolls scrolled scrolling sliding slid drifts drifted drifting
  rotates rotating spins spinning rolling swinging shaking bounces bouncing flickering flashing blinking
  fades fading animates animating morphs morphing transforms transforming
  changes changed changing becomes became becoming turns turning switched switching
  appearing appeared disappears disappeared disappearing reappears vanishes vanished vanishing
  grows grew growing shrinks shrank shrinking expanding collapsing increasing decreasing
  enters entering exits exiting leaving approaches approaching accelerating
  falls falling rises rising flies flying walks walking jumps jumping dragged dragging
  exploding explodes melting because causes caused causing triggers triggered
  then afterwards previously gradually suddenly`.split(/\s+/),
);
const phrases =
  /\b(?:due to|results in|leads to|no longer|is running|is being)\b|(?<![真反方端])正在|(?<!中国)移动(?![端设电版网硬])|运动(?![鞋服员场])|[滚滑]动(?![条开])|镜头|缩放|转场|过渡|燃烧|平移|拖动|转动|晃动|旋转|闪烁|淡入|淡出|变[成为化大小]|消失|飞[过向]|走向|落下|升起|爆炸|逐渐|突然|随后|然后|导致|因为|由于|引起/gi;
const things = new Set([...nouns, "control", "tool", "app", "window", "工具"]);

/** The first word in a description that one still frame cannot support. */
export function motionWordIn(description: string): string | undefined {
  const { plain, words } = parseStatement(description.replaceAll(/[_\n]/g, " "));
  const found = [
    ...words.filter(({ text, kind }) => kind !== "quote" && english.has(text.toLowerCase())),
    ...Array.from(plain.matchAll(phrases), ({ 0: text, index: start }) => ({ text, start })),
  ];
  // "Zoom logo" and 缩放按钮 name a thing by what it is for. "Moving icon" does not.
  const isName = ({ text, start }: { text: string; start: number }) => {
    const next = words.find(
      (word) => word.start >= start + text.length && !/^(?:in|out)$/.test(word.key),
    );
    return !/(?:ing|ed)$|^正在/i.test(text) && things.has(next?.key.replace(/s$/, "") ?? "");
  };
  return found.find((word) => !isName(word))?.text;
}
