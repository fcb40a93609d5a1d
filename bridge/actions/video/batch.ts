import { VisionError } from "../../../shared/errors.ts";
import { statuses } from "../../../shared/evidence.ts";
import { oneLine } from "../../evidence/claim.ts";
import { claimOfAtom, readAtoms } from "../../evidence/parse/atoms.ts";
import { frameId, readAtom } from "../../evidence/parse/ledger.ts";
import type { Language } from "../../evidence/prompts/language.ts";
import {
  framesArbitrationPrompt,
  ledgerPrompt,
  type VideoMode,
} from "../../evidence/prompts/video.ts";
import { file } from "../../evidence/vote/ballot.ts";
import type { Job } from "../../jobs/job.ts";
import { attachmentsOf, type Image } from "../../rounds/attachments.ts";
import type { Finding } from "../../rounds/findings.ts";
import { observe, type Inquiry, type Observation } from "../../rounds/observe.ts";
import { ledgerRoute } from "./ledger-route.ts";
import type { Frame } from "./manifest.ts";

/** What all batches of a call share. */
export interface Viewing extends Pick<Inquiry, "taskId" | "objective" | "purpose" | "rounds"> {
  language: Language;
  mode: VideoMode;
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

/** Takes one batch through its rounds, as a message whose claims are the atoms of a ledger. */
export async function observeBatch(batch: Batch, viewing: Viewing, job: Job): Promise<Observation> {
  const { label, frames, images, texts } = batch;
  // No tiles: a prompt's list of frames and its attachments must match one to one.
  const attachments = await attachmentsOf(images, { kind: "views", most: 1 }, job.signal);
  const question = { ...viewing, frames };
  const prompt = ledgerPrompt(question, viewing.mode);
  const observation = await observe(
    attachments,
    {
      ...viewing,
      progressLabel: label,
      route: ledgerRoute(job.route(viewing.purpose), prompt, question, texts),
      prompt: () => prompt,
      read: (text) => readAtoms(text, frames),
      thirdPrompt: (candidates) => framesArbitrationPrompt(question, candidates),
      // A correction is held to the ledger's rules, or motion could come in this way.
      readRuling(text) {
        const atom = readAtom(text);
        return atom && claimOfAtom(atom, true);
      },
    },
    job,
  );
  // Any other loss of round B leaves A's ledger standing, unverified.
  const broken = observation.warnings.find(
    ({ code }) => code === "VIDEO_EVIDENCE_BOUNDARY_REJECTED",
  );
  if (broken) throw new VisionError("VIDEO_EVIDENCE_BOUNDARY_REJECTED", broken.message);
  return { ...observation, warnings: [...observation.warnings, ...attachments.warnings] };
}

/** The atoms of each frame, by status. */
export function ledgerText({ findings }: Observation, frames: Frame[]): string {
  const byFrame = new Map<string | undefined, Finding[]>();
  for (const finding of findings.claims) file(byFrame, finding.claim.mediaId, finding);
  const atomOf = ({ claim, otherWording, checks }: Finding) => {
    const other = otherWording?.statement ?? checks.text?.read;
    const escaped = (text: string) => oneLine(text.replace(/[\\;()]/g, "\\$&"));
    return escaped(claim.statement) + (other ? ` (or: ${escaped(other)})` : "");
  };
  const lines = frames.flatMap((frame) => [
    `frame ${frame.frame_index}, ${frame.capture_pts_seconds} s`,
    ...statuses.flatMap((status) => {
      const atoms = byFrame.get(frameId(frame))?.filter((one) => one.status === status) ?? [];
      return atoms.length > 0 ? `- ${status}: ${atoms.map(atomOf).join("; ")}` : [];
    }),
  ]);
  return lines.join("\n");
}
