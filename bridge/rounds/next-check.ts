import { isPlaced } from "../evidence/claim.ts";
import type { Bilingual, Language } from "../evidence/prompts/language.ts";
import type { Vote } from "../evidence/vote/tally.ts";

const checks = {
  contradicted: {
    en: "The image disagrees: measure this region.",
    zh: "与图片不符：请测量该区域。",
  },
  conflict: {
    en: "Readings conflict: ask again with options.region on this part.",
    zh: "读数矛盾：请用 options.region 指定该处后再问。",
  },
  undecided: {
    en: "Ask again with options.region on this part.",
    zh: "请用 options.region 指定该处后再问。",
  },
  order: {
    en: "The looks put it in different places: see measure text.",
    zh: "两轮给出的顺序不同：请看 measure text。",
  },
  rejected: { en: "Do not rely on it; ask about a crop.", zh: "不要采用；可裁剪该处后再问。" },
  unknown: { en: "Take a sharper or fuller screenshot.", zh: "请提供更清晰或更完整的截图。" },
  runtime: {
    en: "Check it in the DOM or the running program.",
    zh: "请在 DOM 或运行中的程序里核实。",
  },
  unchecked: { en: "Seen once: ask about this alone.", zh: "仅一轮看到：请单独再问一次。" },
  place: { en: "Fit it to real edges with measure snap.", zh: "请用 measure snap 贴合真实边缘。" },
  estimate: { en: "Check it with measure.", zh: "请用 measure 核实。" },
} satisfies Record<string, Bilingual>;

/** The smallest step that would settle a claim. */
export function nextCheckOf(
  { claim, state, status, doubt }: Pick<Vote, "claim" | "state" | "status" | "doubt">,
  language: Language,
): string | undefined {
  if (status === "confirmed" && state === "visible_fact") return undefined;
  if (status === "rejected") return checks.rejected[language];
  if (doubt && doubt !== "undecided") return checks[doubt][language];
  if (claim.nextCheck) return claim.nextCheck;
  if (state === "unknown") return checks.unknown[language];
  if (state === "runtime_measurement_required") return checks.runtime[language];
  if (status !== "confirmed") return checks[doubt ?? "unchecked"][language];
  return checks[isPlaced(claim) ? "place" : "estimate"][language];
}
