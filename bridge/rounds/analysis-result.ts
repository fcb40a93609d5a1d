import { hash } from "node:crypto";
import type { Warning } from "../../shared/warning.ts";
import type { Decision } from "../evidence/parse/decisions.ts";
import type { Status, Tally } from "../evidence/vote/voting.ts";
import type { Result } from "../jobs/job.ts";
import { answerOf } from "./answer.ts";
import { mediumOf, type Image } from "./attachments.ts";
import { judge, type Finding } from "./findings.ts";
import { nameImages } from "./messages.ts";
import type { Observation } from "./observe.ts";
import { boundary, evidencePacket, fullClaims, votedClaim } from "./packet.ts";

// From the weakest to the strongest. A call of several messages is as good as its weakest.
const outcomes: Tally["outcome"][] = ["no-consensus", "single", "arbitrated", "merged", "agreed"];
const statuses: Status[] = ["rejected", "unresolved", "needs_arbitration", "confirmed"];

export interface Analysis {
  taskId: string;
  images: Image[];
  observations: [Observation, ...Observation[]];
  /** How many messages there were to be; more than were observed, if one failed. */
  planned: number;
  callerClaims: (string | Result)[];
  warnings: Warning[];
}

/** The parts of a result that come from the rounds and their vote. */
export async function reportAnalysis(analysis: Analysis) {
  const { taskId, images, observations, planned, callerClaims } = analysis;
  const { answer, status, finalText } = conclude(observations, planned > 1);
  const findings = observations.flatMap((observation) => observation.findings.claims);
  const rounds = observations.flatMap((observation) => observation.rounds);
  const [round] = observations[0].rounds;
  const voted = observations.every((observation) => observation.rounds.length > 1);
  return {
    answer,
    answer_status: observations.length < planned ? "unresolved" : status,
    counts: countByStatus(findings),
    task_id: taskId,
    session_id: round.sessionId,
    round_session_ids: rounds.map(({ sessionId }) => sessionId),
    verification_mode: voted ? "independent_ab_with_conditional_arbitration" : "single_observation",
    final_text: finalText,
    rounds: (await Promise.all(observations.map(roundsOf))).flat(),
    consensus: consensusOf(observations),
    evidence_packet: evidencePacket({
      taskId,
      round,
      media: images.map(mediumOf),
      finalText,
      findings,
      callerClaims,
      answers: observations.flatMap((observation) =>
        observedTexts(observation).map((text) => ({ text, scene: observation.setting })),
      ),
      warnings: [
        ...observations.flatMap((one) => [...one.warnings, ...consensusWarnings(one)]),
        ...analysis.warnings,
      ],
    }),
    boundary,
  };
}

/**
 * The answer and the text of a call. Each message saw other images, so their answers stand side by
 * side and are no votes on each other. `split` says that the call had more than one.
 */
function conclude(observations: Observation[], split: boolean) {
  const parts = observations.map((observation) => {
    const { findings, attachments } = observation;
    const { answer, status } = answerOf(findings, observedTexts(observation));
    const text = textOf(observation);
    const name = nameImages(attachments.images);
    return split
      ? { answer: `${name}: ${answer}`, status, text: `# ${name}\n${text}` }
      : { answer, status, text };
  });
  return {
    answer: parts.map(({ answer }) => answer).join("\n"),
    status: statuses.find((status) => parts.some((part) => part.status === status)),
    finalText: parts.map(({ text }) => text).join("\n\n"),
  };
}

function observedTexts({ rounds }: Observation): string[] {
  return rounds.filter(({ look }) => look).map(({ text }) => text);
}

function textOf({ rounds, findings }: Observation): string {
  if (rounds.length === 1) return rounds[0].text;
  // A round that marked no claim took no part in the vote, and what it said would be lost.
  const own = rounds
    .filter(({ look }) => look && (findings.outcome === "no-consensus" || look.claims.length === 0))
    .map(({ roundId, text }) => `## ${roundId} (unverified)\n${text}`);
  return [findings.finalText, ...own].filter(Boolean).join("\n\n");
}

function consensusWarnings({ findings, attachments }: Observation): Warning[] {
  if (findings.outcome !== "no-consensus") return [];
  const message = `Nothing about ${nameImages(attachments.images)} has a majority. First check that the screenshot shows what was asked about, legibly; then ask a narrower question.`;
  return [{ code: "NO_CONSENSUS", message }];
}

function countByStatus(findings: Finding[]): Result {
  const count = (wanted: Status) => findings.filter(({ status }) => status === wanted).length;
  return Object.fromEntries(statuses.toReversed().map((status) => [status, count(status)]));
}

function consensusOf(observations: Observation[]): Result {
  const all = observations.map(({ findings }) => findings);
  const claims = all
    .flatMap((findings) => findings.claims)
    .map((finding, index) => ({
      claim_id: `claim_${index + 1}`,
      ...votedClaim(finding),
      source_round_ids: finding.sourceRoundIds,
      arbitration_decisions: finding.decisions.map((one) => decisionOf(one, one.roundId)),
    }));
  return {
    outcome: outcomes.find((outcome) => all.some((findings) => findings.outcome === outcome)),
    total_rounds: observations.flatMap(({ rounds }) => rounds).length,
    claims,
    confirmed: claims.filter(({ status }) => status === "confirmed"),
    unresolved: claims.filter(({ status }) => status !== "confirmed" && status !== "rejected"),
    missing_claim_rounds: all.flatMap((findings) => findings.missingClaimRounds),
  };
}

function roundsOf({ rounds, findings, setting }: Observation): Promise<Result[]> {
  const reports = rounds.map(async ({ roundId, sessionId, prompt, text, look }) => ({
    round_id: roundId,
    session_id: sessionId,
    prompt_hash: hash("sha256", prompt),
    is_arbitration: !look,
    final_text: text,
    claims: look ? fullClaims((await judge([look], setting)).claims, roundId) : [],
    arbitration_decisions: look ? [] : findings.decisions.map((one) => decisionOf(one, roundId)),
  }));
  return Promise.all(reports);
}

function decisionOf({ candidateId, decision, correction }: Decision, roundId: string): Result {
  const correctedTo = correction && { correction: correction.statement };
  return { candidate_id: candidateId, decision, ...correctedTo, round_id: roundId };
}
