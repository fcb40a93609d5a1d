import type { Scenario } from "../../../shared/evidence.ts";
import { unquoted, type Bilingual } from "./language.ts";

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

/** Which claims to write. Two looks pair only if they choose the same things to speak of. */
export const stages: Record<Stage, Bilingual> = {
  overview: {
    en: 'Claims: one for each of the most prominent texts, at most 10, as: there is a "Save" button. In a picture without text, one for each main object, as: there is a dog.',
    zh: '陈述：最醒目的文字每处一条，最多 10 条，写成：有"保存"按钮。图中没有文字时，每个主要对象一条，写成：有狗。',
  },
  inspect: {
    en: "Claims: only those that the answer rests on, one for each value or thing that was asked for, and no context.",
    zh: "陈述：只写答案所依据的事实，所问的每个值或对象一条，不写背景信息。",
  },
  localize: {
    en: 'Claims: one for each thing to be found, giving only its name, as: the "Save" button. If one is absent, write: there is no "Save" button. In the answer, a place is one of top left, top, top right, left, centre, right, bottom left, bottom and bottom right.',
    zh: '陈述：要找的每个对象一条，只写名称，如："保存"按钮。不存在就写：没有"保存"按钮。答案里的位置只用左上、上方、右上、左侧、中间、右侧、左下、下方、右下之一。',
  },
  reproduce: {
    en: 'Claims: one for each element that must be rebuilt, as: there is a "Save" button; or, if it has no text: there is a search icon. Then one for each region, as: the header is a row. Give no sizes or colours: they are measured.',
    zh: '陈述：需要复刻的每个元素一条，写成：有"保存"按钮；没有文字的写成：有搜索图标。然后每个区域一条，写成：页头是横排。不写尺寸和颜色，它们另行测量。',
  },
  verify: {
    en: 'Claims: one for each check, copied word for word from the task with nothing added, and ending in "=> pass", "=> fail" or "=> unknown". The answer is one of these three words.',
    zh: "陈述：每个检查项一条，逐字照抄任务的原话，不加任何内容，以“=> pass”“=> fail”或“=> unknown”结尾。答案只写这三个词之一。",
  },
  trace: {
    en: "Claims: follow the line or route from its start, and give the route and where it ends or breaks.",
    zh: "陈述：从起点开始沿线或路径前进，写出路径，以及它在哪里结束或中断。",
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
    en: 'Give a route as one claim: "the route", then its start, every turn and its end, [[x,y],[x,y],…].',
    zh: "一条路径写成一条陈述：先写“路径”，再依次写出起点、每个拐点和终点 [[x,y],[x,y],…]。",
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

const namesPart =
  /\b(?:only|just|first|last|top|bottom|left|right|title|heading|header|footer|sidebar|dialog|modal|banner|button|label|column|paragraph|number|name|address|error|message)s?\b|只|仅|第|[顶底]部|[左右]侧|标题|对话框|弹窗|按钮|侧边栏|号|报错|错误/i;

/** Unless a request for a transcript names a part of the image, it is for all of the text. */
export const asksForAllText = (objective: string) => !namesPart.test(unquoted(objective));
