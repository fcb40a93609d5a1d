import type { Warning } from "../../shared/warning.ts";
import { isPlaced, transposed, type Claim } from "../evidence/claim.ts";
import type { Copying } from "../evidence/parse/copies.ts";
import type { Reading } from "../evidence/parse/reply.ts";
import type { Shown } from "../evidence/prompts/images.ts";
import type { Look } from "../evidence/vote/ballot.ts";
import type { Candidate } from "../evidence/vote/poll.ts";
import { decode } from "../image/io/decode.ts";
import type { Job } from "../jobs/job.ts";
import type { Purpose, Route } from "../routes/route.ts";
import { isAboutCopy } from "./answer.ts";
import type { Attachments } from "./attachments.ts";
import type { Setting } from "./checker.ts";
import { juryOf, type Findings, type Jury } from "./findings.ts";
import { openSession } from "./open-session.ts";
import { asShown, type Scene, type Seen } from "./placement.ts";
import { readerOf } from "./reader.ts";
import { askRounds, type Prompt, type Round } from "./rounds.ts";

/** What is asked of one message, and how its replies are read. */
export interface Inquiry {
  taskId: string;
  objective: string;
  purpose: Purpose;
  rounds: "1" | "2" | "auto";
  copying?: Copying;
  prompt: Prompt;
  read(text: string, yFirst: boolean): Reading;
  thirdPrompt(candidates: Shown[], yFirst: boolean): string;
  /** What the third look wrote after a verdict. Nothing, if that breaks a rule. */
  readRuling(text: string, about: Shown, yFirst: boolean): Claim | undefined;
  comparisonOf?: Setting["comparisonOf"];
  /** Tells this message's rounds from those of the job's other messages. */
  label?: string;
  /** The same, for progress reports alone. */
  progressLabel?: string;
  /** In place of the job's own for `purpose`. */
  route?: Route;
  /** Runs each time that a message leaves. */
  onSend?: () => void;
}

export interface RecordedRound extends Pick<Round, "prompt" | "text" | "boxOrder"> {
  roundId: string;
  sessionId: string;
  /** Absent from the third round. */
  look?: Look<Seen>;
}

export interface Observation {
  scene: Scene;
  rounds: RecordedRound[];
  findings: Findings;
  checksOf: Jury["checksOf"];
  /** Local reading took the place of the second look. */
  isReadLocally?: boolean;
  warnings: Warning[];
}

/** Takes one message through its rounds, records each chat, and votes on what they say. */
export async function observe(
  attachments: Attachments,
  inquiry: Inquiry,
  job: Job,
): Promise<Observation> {
  const { images, media, pictures, framing, blank } = attachments;
  const { objective, copying, comparisonOf, label, route = job.route(inquiry.purpose) } = inquiry;
  const pixelsOf = (mediaId: string) =>
    decode(
      images.find(({ id }) => id === mediaId)!,
      job.signal,
    );
  const region = framing.kind === "crop" ? framing.box : undefined;
  const reader = readerOf(
    images.map(({ id }) => id),
    pixelsOf,
    region,
    job.signal,
  );
  const scene = { media, pictures };
  const jury = juryOf({ ...scene, pixelsOf, reader, blank, comparisonOf }, objective, copying);
  const rounds = new Map<Round["id"], RecordedRound>();
  const warnings: Warning[] = [];
  let asked: Candidate<Seen>[] = [];
  let isReadLocally = false;

  async function onRound(round: Round) {
    const roundId = label ? `${label}_${round.id}` : round.id;
    const sessionId = await openSession(round, attachments, inquiry, job);
    const reading =
      round.id === "C" ? undefined : inquiry.read(round.text, round.boxOrder === "yxyx");
    rounds.set(round.id, {
      ...round,
      roundId,
      sessionId,
      look: reading && jury.hear(roundId, reading),
    });
    warnings.push(...round.warnings);
  }
  /** A copy that local reading bears out has its two witnesses, unless the look says more. */
  async function isSettled() {
    const { answer, answerKind, claims, isHedged } = jury.looks[0]!;
    const saysMore =
      claims.some(({ copy }) => !copy) || (answer && !isAboutCopy(answer, answerKind, objective));
    isReadLocally = !saysMore && !isHedged && (await jury.checkCopies())[0]!.isBorneOut;
    return isReadLocally;
  }
  const shown = ({ id, ballot: { claim }, isAnswer }: Candidate<Seen>, yFirst = false): Shown => {
    const mediaId = isAnswer && !isPlaced(claim) ? undefined : claim.mediaId;
    const onPicture = { ...claim, mediaId, ...asShown(claim.mediaId, claim.at, scene) };
    return { id, isAnswer, claim: yFirst ? transposed(onPicture) : onPicture };
  };
  async function thirdPrompt(): Promise<Prompt | undefined> {
    const open = await jury.candidates(inquiry.rounds === "2");
    const prompt = (yFirst: boolean) =>
      inquiry.thirdPrompt(
        asked.map((one) => shown(one, yFirst)),
        yFirst,
      );
    asked = open;
    while (asked.length > 1 && prompt(false).length > route.limits.promptLength) {
      asked = open.slice(0, Math.floor(asked.length * 0.95));
    }
    if (asked.length < open.length) {
      const message = `One prompt had room for ${asked.length} of ${open.length} open claims, and the rest were not checked. Ask about less at a time.`;
      warnings.push({ code: "ARBITRATION_INCOMPLETE", message });
    }
    return asked.length > 0 ? prompt : undefined;
  }
  function onSend() {
    reader.begin();
    inquiry.onSend?.();
  }

  try {
    const plan = {
      prompt: inquiry.prompt,
      images: pictures.map(({ upload }) => upload),
      single: inquiry.rounds === "1",
      isSettled: copying && inquiry.rounds === "auto" ? isSettled : undefined,
    };
    const { failure } = await askRounds(
      { ...plan, label: inquiry.progressLabel ?? label, onSend, onRound, thirdPrompt },
      route,
      job,
    );
    const last = rounds.get("C");
    const read = (text: string, about: Candidate<Seen>) => {
      const claim = inquiry.readRuling(text, shown(about), last?.boxOrder === "yxyx");
      return claim && jury.seen({ ...claim, mediaId: claim.mediaId ?? about.ballot.claim.mediaId });
    };
    const findings = await jury.judge(last && { ...last, asked, read });
    return {
      scene,
      rounds: (["A", "B", "C"] as const).flatMap((id) => rounds.get(id) ?? []),
      findings,
      checksOf: jury.checksOf,
      isReadLocally,
      warnings: [...(failure ? [failure] : []), ...warnings, ...findings.warnings],
    };
  } finally {
    reader.end();
  }
}
