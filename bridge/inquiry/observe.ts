import type { Warning } from "../../shared/warning.ts";
import type { Reading } from "../evidence/answer.ts";
import type { Language } from "../evidence/language.ts";
import { arbitrationPrompt } from "../evidence/prompts.ts";
import { openCandidates } from "../evidence/voting.ts";
import type { Job } from "../jobs/job.ts";
import { decode } from "../media/decode.ts";
import type { Purpose } from "../routes/route.ts";
import type { Exhibit } from "./exhibit.ts";
import { judge, lookOf, type Findings, type Look, type Setting } from "./findings.ts";
import { openSession } from "./open-session.ts";
import { asShown } from "./placement.ts";
import { askRounds, type Round } from "./rounds.ts";

export interface Inquiry {
  taskId: string;
  objective: string;
  language: Language;
  purpose: Purpose;
  single: boolean;
  read(text: string): Reading;
  /** Runs each time that a message leaves. */
  onSend?: () => void;
}

export interface Brief {
  exhibit: Exhibit;
  prompt: string;
  /** Tells this message's rounds from those of the job's other messages. */
  label?: string;
}

export interface RecordedRound extends Round {
  roundId: string;
  sessionId: string;
  /** Absent from the third round. */
  look?: Look;
}

export interface Observation {
  exhibit: Exhibit;
  setting: Setting;
  rounds: [RecordedRound, ...RecordedRound[]];
  findings: Findings;
  warnings: Warning[];
}

/** Takes one message through its rounds, records each chat, and votes on what they say. */
export async function observe(brief: Brief, inquiry: Inquiry, job: Job): Promise<Observation> {
  const { exhibit, prompt, label } = brief;
  const { objective, language, single, onSend } = inquiry;
  const { media, pictures, images } = exhibit;
  const pixelsOf = (mediaId: string) => decode(images.find(({ id }) => id === mediaId)!);
  const setting = { media, pictures, language, pixelsOf };
  const recorded = new Map<Round, RecordedRound>();
  const lookIn = (round: Round) => recorded.get(round)!.look!;

  async function onRound(round: Round) {
    const roundId = label ? `${label}_${round.id}` : round.id;
    const sessionId = await openSession(round, exhibit, inquiry, job);
    const look = round.id === "C" ? undefined : lookOf(roundId, inquiry.read(round.text), setting);
    recorded.set(round, { ...round, roundId, sessionId, look });
  }
  function thirdPrompt(a: Round, b: Round) {
    const open = openCandidates(lookIn(a), lookIn(b));
    if (open.length === 0) return undefined;
    const candidates = open.map((one) => ({ ...one, claim: asShown(one.claim, setting) }));
    return arbitrationPrompt({ objective, language, pictures, candidates });
  }

  const uploads = pictures.map(({ upload }) => upload);
  const plan = { prompt, images: uploads, single, label, onSend, onRound, thirdPrompt };
  const { observations, arbitration, failure } = await askRounds(
    plan,
    job.route(inquiry.purpose),
    job,
  );
  const [first, ...later] = [...observations, ...(arbitration ? [arbitration] : [])];
  const rounds: Observation["rounds"] = [
    recorded.get(first)!,
    ...later.map((round) => recorded.get(round)!),
  ];
  const third = arbitration && recorded.get(arbitration);
  return {
    exhibit,
    setting,
    rounds,
    findings: await judge(observations.map(lookIn), setting, third),
    warnings: [
      ...(failure ? [failure] : []),
      ...rounds.flatMap(({ warnings, look }) => [...warnings, ...(look?.warnings ?? [])]),
    ],
  };
}
