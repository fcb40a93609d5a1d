import { blankQuotations } from "./quotes.ts";

// Words that assert motion, change or cause. Those that as often name something still are left
// out: a drop shadow, a scroll bar, a toggle switch, a slide, a play button, a loading spinner.
const english = `
  move moves moved moving movement motion zoom zooms zoomed zooming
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
  then afterwards previously gradually suddenly`;
const englishPhrases = ["due to", "results in", "leads to", "no longer", "is running", "is being"];

const chinese = `
  正在 移动 镜头 运动 缩放 转场 过渡 燃烧 平移 滑动 滚动 拖动 转动 晃动 旋转 闪烁 淡入 淡出
  变成 变为 变化 变大 变小 消失 飞过 飞向 走向 落下 升起 爆炸
  逐渐 突然 随后 然后 导致 因为 由于 引起`;
/** Chinese has no spaces, so these longer words are taken out before the shorter ones are sought. */
const stillCompounds =
  /移动(端|设备|电话|版|网络|硬盘|电源)|中国移动|滚动条|滑动(条|开关)|运动(鞋|服|员|场)|[真反方端]正在/g;

/** The name of a control says what it does, not what the frame shows happening. */
const controlNames =
  /\b(?:zoom(?: in| out)?|move|changes) (?:button|slider|icon|tab|link|menu|control|tool)s?\b|(?:缩放|移动|旋转|平移)(?:按钮|滑块|图标|菜单|工具)/gi;

const alternatives = (words: string) => words.trim().split(/\s+/).join("|");
const motion = new RegExp(
  `\\b(?:${alternatives(english)}|${englishPhrases.join("|")})\\b|${alternatives(chinese)}`,
  "i",
);

/** The first whole word in a description that one still frame cannot support. */
export function motionWordIn(description: string): string | undefined {
  const own = blankQuotations(description.replaceAll(/[_\n]/g, " "));
  return motion.exec(own.replace(stillCompounds, " ").replace(controlNames, " "))?.[0];
}
