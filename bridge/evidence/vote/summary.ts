import { writeClaim, type Claim } from "../claim.ts";
import type { Bilingual, Language } from "../prompts/language.ts";
import { isPlaced } from "./nearness.ts";
import type { Status, Tally } from "./voting.ts";

/** Why a claim is unresolved. */
export type Doubt = "undecided" | "conflict" | "pixels";

// Short, because a result repeats one for nearly every claim that is not confirmed.
const checks = {
  pixels: { en: "The pixels disagree: measure this region.", zh: "与像素不符：请测量该区域。" },
  conflict: {
    en: "Readings conflict: crop this part and ask again.",
    zh: "读数矛盾：请裁剪该处后再问。",
  },
  undecided: { en: "Crop this part and ask again.", zh: "请裁剪该处后再问。" },
  rejected: { en: "Do not rely on it; ask about a crop.", zh: "不要采用；可裁剪该处后再问。" },
  unknown: { en: "Take a sharper or fuller screenshot.", zh: "请提供更清晰或更完整的截图。" },
  runtime: {
    en: "Check it in the DOM or the running program.",
    zh: "请在 DOM 或运行中的程序里核实。",
  },
  unchecked: { en: "Seen once: ask again about this alone.", zh: "仅一轮看到：请单独再问一次。" },
  place: { en: "Fit it to real edges with measure snap.", zh: "请用 measure snap 贴合真实边缘。" },
  estimate: { en: "Check it with measure.", zh: "请用 measure 核实。" },
} satisfies Record<string, Bilingual>;

/** The smallest step that would settle a claim. */
export function nextCheckOf(
  { claim, status, doubt }: { claim: Claim; status: Status; doubt?: Doubt },
  language: Language,
): string | undefined {
  const { state } = claim;
  if (status === "confirmed" && state === "visible_fact") return undefined;
  if (status === "rejected") return checks.rejected[language];
  if (doubt === "pixels" || doubt === "conflict") return checks[doubt][language];
  if (claim.nextCheck) return claim.nextCheck;
  if (state === "unknown") return checks.unknown[language];
  if (state === "runtime_measurement_required") return checks.runtime[language];
  if (status !== "confirmed") return checks[doubt ?? "unchecked"][language];
  return checks[isPlaced(claim) ? "place" : "estimate"][language];
}

/** The headline that stands, or else every reading that may still be right. */
export function answerOf(
  headlines: { text: string; status: Status }[],
  rounds: number,
): Pick<Tally, "answer" | "answerStatus"> {
  // Of two wordings that both hold, the shorter may leave out what matters.
  const [longest] = headlines
    .filter(({ status }) => status === "confirmed")
    .toSorted((a, b) => b.text.length - a.text.length);
  const only = longest ?? (headlines.length === 1 ? headlines[0] : undefined);
  if (only) return { answer: only.text, answerStatus: only.status };
  if (headlines.length === 0)
    return { answerStatus: rounds < 2 ? "needs_arbitration" : "unresolved" };
  const isRejected = headlines.every(({ status }) => status === "rejected");
  return {
    answer: headlines.map(({ text }) => text).join(" | "),
    answerStatus: isRejected ? "rejected" : "unresolved",
  };
}

const titles: Record<Status, Bilingual> = {
  confirmed: { en: "Confirmed", zh: "已确认" },
  unresolved: { en: "Unresolved", zh: "未决" },
  needs_arbitration: { en: "Seen once, not checked", zh: "仅一轮看到，未经核查" },
  rejected: { en: "Rejected", zh: "已否决" },
};

/** The answer, then the claims by status. */
export function summarise(
  { answer, answerStatus, claims }: Pick<Tally, "answer" | "answerStatus" | "claims">,
  language: Language,
): string {
  const standing = titles[answerStatus][language].toLowerCase();
  const headline = { en: `Answer (${standing}): ${answer}`, zh: `答案（${standing}）：${answer}` };
  const sections = Object.entries(titles).flatMap(([status, title]) => {
    const lines = claims
      .filter((voted) => voted.status === status)
      .map(
        ({ claim }) =>
          `- ${writeClaim(claim)}${claim.state === "visible_fact" ? "" : ` (${claim.state})`}`,
      );
    return lines.length > 0
      ? [`${title[language]}${language === "zh" ? "：" : ":"}`, ...lines]
      : [];
  });
  return [...(answer === undefined ? [] : [headline[language]]), ...sections].join("\n");
}
