import type { Warning } from "../../shared/warning.ts";
import { edgesOf, projectBox, wholeImage, type Edges } from "../evidence/coordinates.ts";
import type { PictureLabel } from "../evidence/prompts/images.ts";
import { decode } from "../image/io/decode.ts";
import { sizeOf } from "../image/io/resample.ts";
import { seenScale } from "../image/io/sight.ts";
import { readSources, type Source } from "../image/io/source.ts";
import { stitch } from "../image/io/stitch.ts";
import { cropView, scaleWarnings, viewsOf, type View } from "../image/io/views.ts";
import { captureWarnings, readingWarnings } from "../image/io/warnings.ts";
import { cutOut } from "../image/pixels/text-lines.ts";
import type { Upload } from "../routes/route.ts";
import type { Framing, Medium, Picture } from "../store/sessions.ts";

/** An input, under the id that prompts and results know it by. */
export interface Image extends Source {
  id: string;
}

/** The images of one message, and the pictures that the model gets of them. */
export interface Attachments {
  images: Image[];
  media: Medium[];
  framing: Framing;
  pictures: (Picture & PictureLabel & { upload: Upload })[];
  /** The ids of the images that are one flat colour. */
  blank: string[];
  warnings: Warning[];
}

export async function readImages(...request: Parameters<typeof readSources>): Promise<Image[]> {
  const sources = await readSources(...request);
  return sources.map((source, index) => ({
    ...source,
    id: `media_${String(index + 1).padStart(3, "0")}`,
  }));
}

export function mediumOf({ id, name, width, height, sha256, path, page }: Image): Medium {
  return { media_id: id, name, width, height, sha256, path, page };
}

export async function attachmentsOf(
  images: Image[],
  framing: Framing,
  signal: AbortSignal,
): Promise<Attachments> {
  const parts =
    framing.kind === "stitch"
      ? [await sideBySide(images, signal)]
      : await Promise.all(images.map((image) => onItsOwn(image, framing, signal)));
  return {
    images,
    media: images.map(mediumOf),
    framing,
    pictures: parts.flatMap((part) => part.pictures),
    blank: images
      .filter((_, at) => framing.kind !== "stitch" && parts[at]!.warnings.some(saysBlank))
      .map(({ id }) => id),
    warnings: parts.flatMap(({ warnings, pictures }) => {
      const media_ids = pictures[0]!.panels.map(({ media_id }) => media_id);
      return warnings.map((warning) => ({ ...warning, media_ids }));
    }),
  };
}

/** The pixels are not all that the file holds, so they alone cannot answer for it. */
export const isPartlyRead = ({ warnings }: Attachments) =>
  warnings.some(({ code }) => code === "IMAGE_FIRST_FRAME_ONLY" || code === "SVG_PARTLY_DRAWN");

const saysBlank = ({ code }: Warning) => code === "IMAGE_BLANK";

type Part = Pick<Attachments, "pictures" | "warnings">;

async function onItsOwn(
  image: Image,
  framing: Exclude<Framing, { kind: "stitch" }>,
  signal: AbortSignal,
): Promise<Part> {
  const picture = ({ upload, crop }: View) => ({
    id: image.id,
    upload,
    panels: [{ media_id: image.id, shows: crop, at: wholeImage }],
  });
  if (framing.kind === "crop") {
    const view = await cropView(image, framing.box, framing.scale, signal);
    const whole = await decode(image, signal);
    const part = { ...image, name: `The region of ${image.name}` };
    const warnings = [
      ...captureWarnings(part, cutOut(whole, view.crop)).filter(saysBlank),
      ...readingWarnings(image, whole),
      ...scaleWarnings(image, seenScale(sizeOf(view.crop))),
    ];
    return { pictures: [picture(view)], warnings };
  }
  const { views, warnings } = await viewsOf(image, framing.most, signal);
  const pictures = views.map((view, index) =>
    view.role === "tile"
      ? { ...picture(view), id: `${image.id}_t${index}`, tileOf: image.id }
      : { ...picture(view), overview: view.role === "overview" },
  );
  return { pictures, warnings };
}

async function sideBySide(images: Image[], signal: AbortSignal): Promise<Part> {
  const { upload, size, placements, warnings } = await stitch(images, signal);
  const normalized = (place: Edges) => projectBox(place, edgesOf(size), wholeImage);
  const panels = images.map((image, index) => ({
    media_id: image.id,
    shows: edgesOf(image),
    at: normalized(placements[index]!),
  }));
  const sideBySide = images.map(({ id }) => id);
  return { pictures: [{ id: "stitched", upload, panels, sideBySide }], warnings };
}
