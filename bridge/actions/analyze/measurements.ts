import { setImmediate } from "node:timers/promises";
import type { Scenario } from "../../../shared/evidence.ts";
import type { Warning } from "../../../shared/warning.ts";
import { statementOf } from "../../evidence/parse/statement.ts";
import type { Stage } from "../../evidence/prompts/stages.ts";
import { decode } from "../../image/io/decode.ts";
import { areaOf, iou, overlapOf } from "../../image/pixels/box.ts";
import { palette } from "../../image/pixels/palette.ts";
import { wholeBox, type PixelBox, type Raster } from "../../image/pixels/raster.ts";
import type { Image } from "../../rounds/attachments.ts";
import type { Finding } from "../../rounds/findings.ts";
import { warningFor } from "../../rounds/warnings.ts";
import type { DescribedElement } from "../measure/layout.ts";
import { share } from "../measure/units.ts";

export interface Measured {
  media_id: string;
  colors: { hex: string; share: number }[];
  /** As `measure layout` gives them. `named` is what the model calls one, such as "button". */
  elements?: (DescribedElement & { named?: string })[];
}

/** Laying out takes seconds an image, and far more memory than the image. */
const most = { images: 3, pixels: 42e6 };

/** What the model can only estimate: each image's colours and, to rebuild it, its layout. */
export async function measureImages(
  images: Image[],
  { stage, scenario, region }: { stage: Stage; scenario: Scenario; region?: PixelBox },
  signal: AbortSignal,
): Promise<{ measured?: Measured[]; warnings: Warning[] }> {
  const isRebuilt = stage === "reproduce" || scenario === "replicate";
  if (!isRebuilt && scenario !== "color") return { warnings: [] };
  const measured: Measured[] = [];
  const warnings: Warning[] = [];
  try {
    for (const [at, image] of images.entries()) {
      await setImmediate(undefined, { signal });
      const raster = await decode(image, signal);
      const area = region ?? wholeBox(raster);
      const colors = palette(raster, { region: area }).map((one) => ({
        hex: one.hex,
        share: share(one.share),
      }));
      const fits = at < most.images && areaOf(area) <= most.pixels;
      const elements =
        isRebuilt && fits ? await elementsOf(image, raster, area, signal) : undefined;
      measured.push({ media_id: image.id, colors, elements });
      const message = `${image.id} was not laid out: one call does that for ${most.images} images of up to ${most.pixels / 1e6} million pixels. Use measure layout.`;
      if (isRebuilt && !fits)
        warnings.push({ code: "LAYOUT_NOT_MEASURED", message, media_ids: [image.id] });
    }
  } catch (error) {
    warnings.push(warningFor(error, "Not every image was measured."));
  }
  return { measured, warnings };
}

async function elementsOf(
  { lossless }: Image,
  raster: Raster,
  region: PixelBox,
  signal: AbortSignal,
) {
  const [{ layoutOf }, { describeLayout }] = await Promise.all([
    import("../../image/layout/layout.ts"),
    import("../measure/layout.ts"),
  ]);
  return describeLayout(await layoutOf(raster, { region, isLossless: lossless, signal }));
}

/** Names each element that a claim is about: by the text that it quotes, or else by its box. */
export function joinClaims(measured: Measured, findings: Finding[]): Measured {
  const elements = measured.elements?.map((element) => ({ ...element })) ?? [];
  for (const { claim, status, checks } of findings) {
    const { words, subject, value, isNegated } = statementOf(claim);
    if (claim.mediaId !== measured.media_id || status === "rejected" || isNegated) continue;
    const quotes = words.filter(({ kind }) => kind === "quote");
    const [box] = checks.boxes;
    const free = elements.filter(({ named }) => !named);
    const quoting = free.filter(({ text }) => quotes.some((quote) => quote.text === text));
    const joined = box
      ? (quoting.find(({ box_px }) => overlapOf(box_px, box) > 0) ??
        free.find(({ box_px }) => iou(box_px, box) > 0.6))
      : quoting[0];
    const name = (subject.length > 0 ? subject : value).filter(({ kind }) => kind !== "quote");
    if (joined)
      joined.named =
        name.map(({ text }) => text).join(/\p{sc=Han}/u.test(name[0]?.text ?? "") ? "" : " ") ||
        "text";
  }
  return measured.elements ? { ...measured, elements } : measured;
}
