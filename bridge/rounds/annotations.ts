import type { Status } from "../../shared/evidence.ts";
import type { Warning } from "../../shared/warning.ts";
import type { Job } from "../jobs/job.ts";
import { drawBoxes } from "../image/io/draw.ts";
import { writePicture } from "../image/io/write.ts";
import type { Image } from "./attachments.ts";
import type { Finding } from "./findings.ts";
import { warningFor } from "./warnings.ts";

export interface Annotation {
  media_id: string;
  path: string;
  boxes: { number: number; label: string; status: Status }[];
}

/** For each image that has boxes, a picture of them for a person, and what each number stands for. */
export async function annotate(
  images: Image[],
  findings: Finding[],
  job: Job,
): Promise<{ annotations: Annotation[]; warnings: Warning[] }> {
  const annotations: Annotation[] = [];
  try {
    for (const image of images) {
      const marks = findings
        .filter(({ claim, status }) => claim.mediaId === image.id && status !== "rejected")
        .flatMap(({ claim, status, checks }) =>
          checks.boxes.map((box_px) => ({ box_px, label: claim.statement, status })),
        );
      if (marks.length === 0) continue;
      const png = await drawBoxes(
        image,
        marks.map(({ box_px }) => box_px),
      );
      const path = await writePicture(png, { stem: image.id, inputs: images }, job);
      const boxes = marks.map(({ label, status }, index) => ({ number: index + 1, label, status }));
      annotations.push({ media_id: image.id, path, boxes });
    }
  } catch (error) {
    return { annotations, warnings: [warningFor(error, "Not every image was annotated.")] };
  }
  if (annotations.length > 0) return { annotations, warnings: [] };
  const message =
    'There is no box to draw, so no picture was written. For analyze and compare, set evidence_mode to "boxes".';
  return { annotations, warnings: [{ code: "NOTHING_TO_ANNOTATE", message }] };
}
