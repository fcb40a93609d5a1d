import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import type { Language } from "../../evidence/prompts/language.ts";
import { readLedger } from "../../evidence/parse/ledger.ts";
import {
  framesArbitrationPrompt,
  ledgerPrompt,
  type VideoMode,
} from "../../evidence/prompts/video.ts";
import {
  claimOfAtom,
  openAtoms,
  tallyAtoms,
  type Ledger,
} from "../../evidence/vote/video-voting.ts";
import { attachmentsOf, type Image } from "../../rounds/attachments.ts";
import { lookOf } from "../../rounds/findings.ts";
import type { Observation, RecordedRound } from "../../rounds/observe.ts";
import { openSession } from "../../rounds/open-session.ts";
import { askRounds, type Round } from "../../rounds/rounds.ts";
import type { Job } from "../../jobs/job.ts";
import { decode } from "../../image/io/decode.ts";
import type { Purpose } from "../../routes/route.ts";
import { ledgerRoute } from "./ledger-route.ts";
import type { Frame } from "./manifest.ts";

/** What all batches of a call share. */
export interface Viewing {
  taskId: string;
  objective: string;
  language: Language;
  mode: VideoMode;
  purpose: Purpose;
  single: boolean;
}

export interface Batch {
  /** Names the batch in progress reports. */
  label: string;
  frames: Frame[];
  /** One for each frame. */
  images: Image[];
  /** Every answer so far, for the error if the batch fails. */
  texts: string[];
}

/** Takes one batch through its rounds, records each chat, and votes on the ledgers. */
export async function observeBatch(batch: Batch, viewing: Viewing, job: Job): Promise<Observation> {
  const { label, frames, images, texts } = batch;
  const { objective, language, single } = viewing;
  // No tiles: a prompt's list of frames and its attachments must match one to one.
  const attachments = await attachmentsOf(images, { kind: "views", most: 1 });
  const pixelsOf = (mediaId: string) => decode(images.find(({ id }) => id === mediaId)!);
  const setting = { media: attachments.media, pictures: attachments.pictures, language, pixelsOf };
  const question = { objective, language, frames };
  const prompt = ledgerPrompt(question, viewing.mode);
  const route = ledgerRoute(job.route(viewing.purpose), prompt, question, texts);

  const rounds: RecordedRound[] = [];
  const ledgers: Ledger[] = [];
  const warnings: Warning[] = [...attachments.warnings];
  let asked = 0;

  async function onRound(round: Round) {
    const recorded = {
      ...round,
      roundId: round.id,
      sessionId: await openSession(round, attachments, viewing, job),
    };
    warnings.push(...round.warnings);
    if (round.id === "C") return void rounds.push(recorded);
    const atoms = readLedger(round.text, frames);
    const claims = frames.flatMap((frame, at) =>
      atoms[at]!.map((atom) => claimOfAtom(atom, frame)),
    );
    ledgers.push({ roundId: round.id, atoms });
    rounds.push({ ...recorded, look: lookOf(round.id, { claims, warnings: [] }, setting) });
  }
  function thirdPrompt() {
    const open = openAtoms(frames, ledgers);
    const third = framesArbitrationPrompt(question, open, route.limits.promptLength);
    asked = third.asked;
    if (asked < open.length) {
      const message = `One prompt had room for ${asked} of ${open.length} open claims, and the rest were not checked. Lower max_frames_per_batch.`;
      warnings.push({ code: "ARBITRATION_INCOMPLETE", message });
    }
    return asked > 0 ? third.prompt : undefined;
  }

  const uploads = attachments.pictures.map(({ upload }) => upload);
  const plan = { prompt, images: uploads, single, label, onRound, thirdPrompt };
  const { arbitration, failure } = await askRounds(plan, route, job);
  // Any other loss of round B leaves A's ledger standing, unverified.
  if (failure?.code === "VIDEO_EVIDENCE_BOUNDARY_REJECTED")
    throw new VisionError(failure.code, failure.message);

  const third = arbitration && { roundId: arbitration.id, text: arbitration.text, asked };
  const votes = tallyAtoms({ frames, ledgers, third, language });
  const claims = votes.claims.map((vote) => ({ ...vote, boxes: [], points: [], checks: [] }));
  return {
    attachments,
    setting,
    rounds: [rounds[0]!, ...rounds.slice(1)],
    findings: { ...votes, claims },
    warnings: failure ? [failure, ...warnings] : warnings,
  };
}
