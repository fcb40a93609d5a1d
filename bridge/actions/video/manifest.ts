import { hash } from "node:crypto";
import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { frameId, type Stamp } from "../../evidence/parse/ledger.ts";
import { isDataUrl } from "../../image/io/bytes.ts";
import type { Measured } from "./extract.ts";
import type { GivenManifest, VideoRequest } from "./request.ts";
import { intervalOf, placeNearest, spanOf, timesIn, toMs } from "./sampling.ts";

export interface Frame extends Stamp {
  media_id: string;
  source?: string;
}

export interface Manifest {
  media_id: string;
  source_type: string;
  duration_ms?: number;
  /** In order of time. */
  frames: Frame[];
}

/** The frames to look at, wherever they came from. */
export interface Sample {
  manifest: Manifest;
  intervalMs: number;
  frames: Frame[];
  /** Only of a video file. */
  measured?: Measured;
  warnings?: Warning[];
}

/** Takes the frame nearest to each sampling time from frames that the caller captured. */
export function sampleManifest(given: GivenManifest, request: VideoRequest): Sample {
  const manifest = checked({ ...given, duration_ms: given.duration_ms ?? request.duration_ms });
  const timeOf = (frame: Frame) => toMs(frame.capture_pts_seconds);
  const end_ms = manifest.duration_ms ?? timeOf(manifest.frames.at(-1)!);
  const span = spanOf(request.segment, { start_ms: 0, end_ms });
  const inside = manifest.frames.filter(
    (frame) => timeOf(frame) >= span.start_ms && timeOf(frame) <= span.end_ms,
  );
  if (inside.length === 0)
    throw new VisionError("INVALID_REQUEST", "segment: no frame of the manifest lies in it.");

  const intervalMs = intervalOf(request.sampling, end_ms);
  const times = inside.map(timeOf);
  const nearest = timesIn(span, intervalMs).map((time) => inside[placeNearest(times, time)]!);
  return { manifest, intervalMs, frames: [...new Set(nearest)] };
}

function checked(given: GivenManifest): Manifest {
  const indexes = new Set<number>();
  const frames = given.frames.map(({ media_id, ...frame }, place) => {
    const refuse = (problem: string) =>
      new VisionError("INVALID_REQUEST", `frame_manifest.frames[${place}].${problem}.`);
    if (indexes.has(frame.frame_index))
      throw refuse(`frame_index: ${frame.frame_index} is used twice`);
    indexes.add(frame.frame_index);
    if (toMs(frame.capture_pts_seconds) > (given.duration_ms ?? Infinity))
      throw refuse(
        `capture_pts_seconds: ${frame.capture_pts_seconds} s is past the duration of ${given.duration_ms} ms`,
      );
    return { media_id: media_id ?? frameId(frame), ...frame };
  });
  return { ...given, frames: frames.sort((a, b) => a.capture_pts_seconds - b.capture_pts_seconds) };
}

/** Results are recorded, and a record never holds image bytes. */
export function describeFrame(frame: Frame): Frame {
  return frame.source && isDataUrl(frame.source) ? { ...frame, source: "inline image" } : frame;
}

export interface DescribedManifest extends Manifest {
  schema_version: 1;
  manifest_hash: string;
}

export function describeManifest(manifest: Manifest): DescribedManifest {
  const manifest_hash = hash("sha256", JSON.stringify(manifest));
  return {
    schema_version: 1,
    ...manifest,
    frames: manifest.frames.map(describeFrame),
    manifest_hash,
  };
}
