import type { Warning } from "../../shared/warning.ts";
import type { Reading } from "../evidence/parse/answer.ts";
import type { Language } from "../evidence/prompts/language.ts";
import { arbitrationPrompt } from "../evidence/prompts/images.ts";
import type { EvidenceMode } from "../evidence/prompts/stages.ts";
import { openCandidates, type Candidate } from "../evidence/vote/voting.ts";
import type { Job } from "../jobs/job.ts";
import { decode } from "../image/io/decode.ts";
import type { Purpose } from "../routes/route.ts";
import type { Attachments } from "./attachments.ts";
import { judge, lookOf, type Findings, type Look, type Setting } from "./findings.ts";
import { openSession } from "./open-session.ts";
import { contradictions } from "./packet.ts";
import { asShown, type Scene } from "./placement.ts";
import { askRounds, type Round } from "./rounds.ts";

interface Inquiry {
  taskId: string;
  objective: string;
  language: Language;
  purpose: Purpose;
  single: boolean;
  evidenceMode?: EvidenceMode;
  read(text: string): Reading;
  /** Runs each time that a message leaves. */
  onSend?: () => void;
}

export interface PreparedMessage {
  attachments: Attachments;
  prompt: string;
  /** Tells this message's rounds from those of the job's other messages. */
  label?: string;
  /** Whether the images are all identical in every pixel. */
  identical?: boolean;
}

export interface RecordedRound extends Round {
  roundId: string;
  sessionId: string;
  /** Absent from the third round. */
  look?: Look;
}

export interface Observation {
  attachments: Attachments;
  setting: Setting;
  rounds: [RecordedRound, ...RecordedRound[]];
  findings: Findings;
  warnings: Warning[];
}

/** Takes one message through its rounds, records each chat, and votes on what they say. */
export async function observe(
  prepared: PreparedMessage,
  inquiry: Inquiry,
  job: Job,
): Promise<Observation> {
  const { attachments, prompt, label } = prepared;
  const { objective, language, single, onSend } = inquiry;
  const { media, pictures, images } = attachments;
  const pixelsOf = (mediaId: string) => decode(images.find(({ id }) => id === mediaId)!);
  const facts = { blank: attachments.blank, identical: prepared.identical ?? false };
  const isTextOnly = inquiry.evidenceMode === "text";
  const setting = { media, pictures, language, pixelsOf, facts, isTextOnly };
  const route = job.route(inquiry.purpose);
  const warnings: Warning[] = [];
  const recorded = new Map<Round, RecordedRound>();
  const lookIn = (round: Round) => recorded.get(round)!.look!;

  async function onRound(round: Round) {
    const roundId = label ? `${label}_${round.id}` : round.id;
    const sessionId = await openSession(round, attachments, inquiry, job);
    const look = round.id === "C" ? undefined : lookOf(roundId, inquiry.read(round.text), setting);
    recorded.set(round, { ...round, roundId, sessionId, look });
  }
  function thirdPrompt(a: Round, b: Round) {
    const candidates = candidatesOf(lookIn(a), lookIn(b), setting);
    if (candidates.length === 0) return undefined;
    const promptFor = (count: number) =>
      arbitrationPrompt({ objective, language, pictures, candidates: candidates.slice(0, count) });
    let count = candidates.length;
    while (count > 1 && promptFor(count).length > route.limits.promptLength) {
      count = Math.floor(count * 0.95);
    }
    if (count < candidates.length) {
      const message = `One prompt had room for ${count} of ${candidates.length} open claims, and the rest were not checked. Ask about less at a time.`;
      warnings.push({ code: "ARBITRATION_INCOMPLETE", message });
    }
    return promptFor(count);
  }

  const uploads = pictures.map(({ upload }) => upload);
  const plan = { prompt, images: uploads, single, label, onSend, onRound, thirdPrompt };
  const { observations, arbitration, failure } = await askRounds(plan, route, job);
  const [first, ...later] = [...observations, ...(arbitration ? [arbitration] : [])];
  const rounds: Observation["rounds"] = [
    recorded.get(first)!,
    ...later.map((round) => recorded.get(round)!),
  ];
  const third = arbitration && recorded.get(arbitration);
  const findings = await judge(observations.map(lookIn), setting, third);
  return {
    attachments,
    setting,
    rounds,
    findings,
    warnings: [
      ...(failure ? [failure] : []),
      ...warnings,
      ...contradictions(findings.refutedHeadlines ?? []),
      ...rounds.flatMap((round) => [...round.warnings, ...(round.look?.warnings ?? [])]),
    ],
  };
}

/** What the two looks leave open, in the coordinates of the pictures that the third round gets. */
function candidatesOf(a: Look, b: Look, scene: Scene): Candidate[] {
  const placedClaims = [...a.placedClaims, ...b.placedClaims];
  const placed = new Map(
    [...a.claims, ...b.claims].map((ballot, at) => [ballot, placedClaims[at]!.claim]),
  );
  return openCandidates(a, b).map((one) => ({
    ...one,
    claim: asShown(placed.get(one.claim) ?? one.claim, scene),
  }));
}
