import { unquoted, type Bilingual } from "./language.ts";
import type { Scenario } from "./scenarios.ts";

/** The values of a request's `stage` and `evidence_mode`. */
export const stageNames = [
  "auto",
  "overview",
  "inspect",
  "localize",
  "reproduce",
  "verify",
  "trace",
] as const;
export const evidenceModeNames = [
  "auto",
  "text",
  "boxes",
  "points",
  "trajectory",
  "mixed",
] as const;

export type Stage = Exclude<(typeof stageNames)[number], "auto">;
export type EvidenceMode = Exclude<(typeof evidenceModeNames)[number], "auto">;

export const stages: Record<Stage, Bilingual> = {
  overview: {
    en: "Say what the image is, then list its main parts and their key text.",
    zh: "说明图片是什么，再列出主要部分及其关键文字。",
  },
  inspect: {
    en: "Look closely, and report only what bears on the task.",
    zh: "仔细查看，只报告与任务有关的内容。",
  },
  localize: {
    en: "Locate each thing that the task asks for. If one is absent, say so.",
    zh: "定位任务要找的每个对象；不存在就直接说明。",
  },
  reproduce: {
    en: "Give what is needed to rebuild it, from top to bottom: regions, alignment, every text verbatim, colours and shapes.",
    zh: "自上而下给出复刻所需的信息：区域、对齐、逐字文本、颜色和形状。",
  },
  verify: {
    en: 'Write one claim for each check, in the words of the task, ending in "=> pass", "=> fail" or "=> unknown". The answer is one of these three words.',
    zh: "每个检查项写一条，沿用任务的原话，以“=> pass”“=> fail”或“=> unknown”结尾。答案只写这三个词之一。",
  },
  trace: {
    en: "Follow the line or route from its start, step by step, and say where it ends or breaks.",
    zh: "从起点开始逐步沿线或路径前进，说明它在哪里结束或中断。",
  },
};

export const evidenceModes: Record<Exclude<EvidenceMode, "text">, Bilingual> = {
  boxes: {
    en: "End each claim about a thing with its tight box, [[x1,y1,x2,y2]].",
    zh: "涉及具体对象的每条陈述，末尾写出紧贴它的框 [[x1,y1,x2,y2]]。",
  },
  points: {
    en: "End each claim about a thing with its centre, [[x,y]].",
    zh: "涉及具体对象的每条陈述，末尾写出它的中心点 [[x,y]]。",
  },
  trajectory: {
    en: "Give a route as one claim that ends with its start, every turn and its end, [[x,y],[x,y],…].",
    zh: "一条路径写成一条陈述，末尾依次写出起点、每个拐点和终点 [[x,y],[x,y],…]。",
  },
  mixed: {
    en: "Where place matters, end a claim with a tight box, [[x1,y1,x2,y2]], or a point, [[x,y]].",
    zh: "位置重要时，在陈述末尾写出紧贴的框 [[x1,y1,x2,y2]] 或点 [[x,y]]。",
  },
};

const stageOfScenario: Partial<Record<Scenario, Stage>> = {
  verify: "verify",
  replicate: "reproduce",
  action: "localize",
  path: "trace",
};

/** The first cue that an objective holds decides its stage. */
const cues: [Stage, RegExp][] = [
  ["reproduce", /\b(reproduce|replicate|recreate|rebuild|clone)\b|复刻|复现|还原|仿写/i],
  [
    "verify",
    /\b(verify|validate|pass or fail|(check|confirm) (that|whether|if))\b|验证(?!码)|验收|核对|核实|(检查|确认).{0,30}是否/i,
  ],
  [
    "trace",
    /(?<!stack |back)\btrace\b|\b(maze|trajectory|(route|path) from)\b|轨迹|迷宫|路线|追踪/i,
  ],
  [
    "localize",
    /\b(where|locate|locali[sz]e|coordinates?|bounding box(es)?|(position|location) of)\b|定位|在哪|位置|坐标|框出/i,
  ],
  ["overview", /\b(describe|overview|summari[sz]e|what is this)\b|描述|概览|概述|总结|这是什么/i],
];

export function resolveStage(request: {
  stage?: Stage | "auto";
  objective: string;
  scenario?: Scenario;
  compare?: boolean;
}): Stage {
  const { stage = "auto", objective, scenario = "general", compare } = request;
  if (stage !== "auto") return stage;
  const question = unquoted(objective);
  const cued = compare ? undefined : cues.find(([, cue]) => cue.test(question))?.[0];
  return stageOfScenario[scenario] ?? cued ?? "inspect";
}

const modeOfStage: Partial<Record<Stage, EvidenceMode>> = {
  localize: "boxes",
  trace: "trajectory",
};

export function resolveEvidenceMode(
  mode: EvidenceMode | "auto" | undefined,
  stage: Stage,
): EvidenceMode {
  return mode && mode !== "auto" ? mode : (modeOfStage[stage] ?? "text");
}
