// Claims under the names that results give them.
import type { Warning } from "../../shared/warning.ts";
import { plainClaim } from "../evidence/claim.ts";
import {
  edgesOf,
  projectBox,
  projectPoint,
  roundBox,
  roundPoint,
  wholeImage,
} from "../evidence/coordinates.ts";
import type { Stamp } from "../evidence/parse/ledger.ts";
import { primitivesOf } from "../evidence/parse/primitives.ts";
import type { Language } from "../evidence/prompts/language.ts";
import { localReading } from "../evidence/vote/tally.ts";
import type { Ruling } from "../evidence/vote/third-look.ts";
import { unchecked } from "./checks.ts";
import type { Finding } from "./findings.ts";
import { nextCheckOf } from "./next-check.ts";
import type { RecordedRound } from "./observe.ts";
import { place, type Scene, type Seen } from "./placement.ts";

/** What is needed to write a claim out. */
export interface Frame {
  scene: Scene;
  language: Language;
  /** Of a frame of a video. */
  stampOf?: (mediaId?: string) => (Stamp & { media_id?: string }) | undefined;
}

/** One value stands alone, and several are a list. */
export const oneOrAll = <Item>(items: Item[]) => (items.length > 1 ? items : items[0]);

/** In 0-999 on the original. The model's own numbers, unless they were of a part of it. */
export function coordinateOf(
  { claim, checks }: Pick<Finding, "claim" | "checks">,
  { media, pictures }: Scene,
): number[][] {
  const medium = media.find(({ media_id }) => media_id === claim.mediaId);
  if (!medium) return [...claim.boxes, ...claim.points];
  const whole = edgesOf(medium);
  const { at, pictureId } = claim;
  if (at.boxes.length === 0)
    return at.points.map((point) => roundPoint(projectPoint(point, whole, wholeImage)));
  const shown = pictures
    .find(({ id }) => id === pictureId)
    ?.panels.find(({ media_id }) => media_id === claim.mediaId);
  if (shown?.shows.join() === whole.join() && !checks.isMoved) {
    return at.boxes.map((box) => roundBox(projectBox(box, whole, wholeImage)));
  }
  // Outward, since on a long page a whole button is less than one unit high.
  return checks.boxes.map((box) =>
    projectBox(box, whole, wholeImage).map((edge, side) =>
      side < 2 ? Math.floor(edge) : Math.ceil(edge),
    ),
  );
}

/** Where a claim is: the model's numbers, and beside them the pixels'. */
export function placeOf(finding: Pick<Finding, "claim" | "checks">, scene: Scene) {
  const { claim, checks } = finding;
  return {
    coordinate: oneOrAll(coordinateOf(finding, scene)),
    box_px: oneOrAll(checks.boxes),
    point_px: oneOrAll(claim.at.points.map((point) => roundPoint(point))),
    pixel_check: oneOrAll(checks.pixels),
    text_check: checks.text,
  };
}

export function decisionOf({ candidateId, decision, correction, roundId }: Ruling<Seen>) {
  return { candidate_id: candidateId, decision, correction, round_id: roundId };
}

export function votedClaim(finding: Finding, { scene, language, stampOf }: Frame) {
  const { claim, state, status, witnesses, otherWording, ruling, checks } = finding;
  return {
    statement: claim.statement,
    section: claim.section,
    other_wording: otherWording?.statement,
    evidence_state: state,
    status,
    support_count: witnesses.length,
    media_id: claim.mediaId,
    ...stampOf?.(claim.mediaId),
    ...placeOf(finding, scene),
    in_other_image: checks.inOther && {
      media_id: checks.inOther.mediaId,
      box_px: oneOrAll(checks.inOther.boxes),
    },
    next_check: nextCheckOf(finding, language),
    source_round_ids: witnesses.filter((witness) => witness !== localReading),
    arbitration_decisions: ruling ? [decisionOf(ruling)] : [],
  };
}

const blankClaim = {
  statement: "",
  evidence_state: "unknown",
  evidence_anchor: null,
  confidence: "low",
  next_check: null,
  coordinate_status: "none",
  coordinate_basis: null,
  coordinate: null,
  media_id: null,
  frame_index: null,
  capture_pts_seconds: null,
};

export function fullClaims(findings: Finding[], prefix: string, frame: Frame) {
  return findings.map((finding, index) => {
    const {
      source_round_ids,
      arbitration_decisions: _,
      support_count: __,
      ...voted
    } = votedClaim(finding, frame);
    const { coordinate = null, media_id = null, next_check = null } = voted;
    return {
      claim_id: `${prefix}_${index + 1}`,
      ...blankClaim,
      ...voted,
      evidence_anchor: media_id,
      confidence: voted.status === "confirmed" ? "high" : "low",
      ...(coordinate && {
        coordinate_status: "image_candidate",
        coordinate_basis: "image_normalized_0_999",
      }),
      coordinate,
      media_id,
      next_check,
      source_round_id: source_round_ids[0],
    };
  });
}

export type CallerClaim = string | Record<string, unknown>;

/** Carried as they were given, and marked as the caller's. */
export function carried(claims: CallerClaim[]) {
  return claims.map((claim, index) => ({
    claim_id: `caller_${index + 1}`,
    ...blankClaim,
    ...(typeof claim === "string" ? { statement: claim } : claim),
    source_round_id: "caller",
  }));
}

/** Every box and point of a reply, also those in its prose. */
export function primitivesIn({ text, boxOrder }: RecordedRound, scene: Scene) {
  const { boxes, points } = primitivesOf(text, boxOrder === "yxyx");
  return [...boxes, ...points].flatMap(({ mediaId, ...primitive }) => {
    const spot =
      primitive.kind === "box" ? { boxes: [primitive.value] } : { points: [primitive.value] };
    const claim = place({ ...plainClaim(""), mediaId, ...spot }, scene);
    const values = coordinateOf({ claim, checks: unchecked(claim) }, scene);
    return values.map((value) => ({
      kind: primitive.kind,
      value,
      media_id: claim.mediaId ?? null,
    }));
  });
}

/** A warning for each thing that the image itself speaks against. */
export function objections(findings: Finding[]): Warning[] {
  return findings.flatMap(({ status, claim: { statement, mediaId, fault }, checks }): Warning[] => {
    if (status === "rejected") return [];
    const about = { statement, ...(mediaId && { media_ids: [mediaId] }) };
    const quoted = `“${statement.length > 200 ? `${statement.slice(0, 200)}…` : statement}”`;
    const { claimed, read } = checks.text ?? {};
    const against = checks.pixels.find(({ verdict }) => verdict === "contradicted");
    const messages = [
      fault && { code: "CLAIM_MISPLACED", message: `${quoted} has no usable place. ${fault}` },
      read && {
        code: "TEXT_CONTRADICTS",
        message: `The model has “${claimed}” where “${read}” is read locally.`,
      },
      against && {
        code: "PIXELS_CONTRADICT",
        message: `The pixels speak against ${quoted}: ${against.reason}`,
      },
      checks.isMoved &&
        !against && { code: "BOX_MOVED", message: `${quoted}: ${checks.pixels[0]?.reason}` },
    ];
    return messages.flatMap((message) => (message ? [{ ...message, ...about }] : []));
  });
}
