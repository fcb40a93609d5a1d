import * as z from "zod";
import { VisionError } from "../../shared/errors.ts";
import type { Box } from "../evidence/claim.ts";
import { coordinateChain, pageSpace, toPage } from "../evidence/coordinate-chain.ts";
import {
  edgesOf,
  projectBox,
  roundBox,
  toPixels,
  wholeImage,
  type Size,
} from "../evidence/coordinates.ts";
import { iou } from "../image/pixels/box.ts";
import { runs } from "../store/runs.ts";
import { defineAction } from "./definition.ts";

const edges = (edge: z.ZodNumber) =>
  z
    .tuple([edge, edge, edge, edge])
    .refine(([x1, y1, x2, y2]) => x1 <= x2 && y1 <= y2, "must be in the order x1, y1, x2, y2");

const anchor = z.object({
  coordinate_status: z.literal("measurable_anchor"),
  coordinate_basis: z.literal(pageSpace),
  coordinate: edges(z.number()),
  coordinate_chain: coordinateChain,
});

const manifest = z.object({
  manifest_id: z.string(),
  target_count: z.int().optional(),
  targets: z
    .array(z.object({ target_id: z.string(), space: z.string(), rect: edges(z.number()) }))
    .default([]),
});

const input = z.object({
  operation: z
    .enum([
      "normalized_to_source",
      "normalized_to_measurable_anchor",
      "anchor_to_geometry_candidates",
    ])
    .default("normalized_to_source")
    .describe("A box to image pixels, a box to page pixels, or page pixels to page elements."),
  box: edges(z.int().min(0).max(999)).optional().describe("x1, y1, x2, y2, each 0-999."),
  box_px: edges(z.number().min(0))
    .optional()
    .describe("In place of box: left, top, right, bottom in the image's pixels, which is exact."),
  source_width: z.number().positive().optional().describe("In pixels."),
  source_height: z.number().positive().optional().describe("In pixels."),
  coordinate_chain: coordinateChain.optional().describe("Each step from image to page."),
  anchor: anchor.optional().describe("A measurable anchor. Pass that result whole."),
  geometry_manifest: manifest
    .optional()
    .describe("Measured page elements. A snapshot's may be left out."),
  target_space: z.string().optional().describe("Of the targets. It must be the chain's."),
});
type Input = z.output<typeof input>;

export default defineAction({
  name: "map",
  description:
    "Convert a box in an image to image or page pixels. Given measured page elements, it also ranks those that the box may be. It uses no model.",
  input,
  example: {
    operation: "normalized_to_source",
    box: [250, 400, 500, 460],
    source_width: 1440,
    source_height: 900,
  },
  fieldErrors: {
    operation: "MAP_OPERATION_UNSUPPORTED",
    anchor: "GEOMETRY_CANDIDATES_REQUIRE_MEASURABLE_ANCHOR",
  },
  handle: async (request, { dataDir }) => operations[request.operation](request, dataDir),
});

const operations = {
  normalized_to_source(request: Input) {
    const size = { width: need(request, "source_width"), height: need(request, "source_height") };
    const box = boxOf(request, size);
    return {
      coordinate_status: "image_candidate",
      coordinate_basis: "image_normalized_0_999",
      unit: "normalized_0_999",
      value: roundBox(box),
      source_pixel_projection: {
        coordinate_basis: "source_image_pixels",
        unit: "px",
        value: toPixels(box, size),
      },
    };
  },

  normalized_to_measurable_anchor(request: Input) {
    const chain = need(request, "coordinate_chain");
    const value = toPage(boxOf(request, chain.coordinate_image), chain);
    return {
      coordinate_status: "measurable_anchor",
      coordinate_basis: pageSpace,
      unit: "css_px",
      value,
      coordinate: value,
      media_id: chain.media_id,
      coordinate_chain: chain,
    };
  },

  async anchor_to_geometry_candidates(request: Input, dataDir: string) {
    if (!request.anchor) {
      throw new VisionError("GEOMETRY_CANDIDATES_REQUIRE_MEASURABLE_ANCHOR", "anchor: required");
    }
    const { coordinate, coordinate_chain } = request.anchor;
    const named = coordinate_chain.target_geometry;
    const { manifest_id, targets } = await wholeManifest(request, named.manifest_id, dataDir);
    if (manifest_id !== named.manifest_id) {
      const message = `The anchor was made for manifest "${named.manifest_id}", not "${manifest_id}".`;
      throw new VisionError("GEOMETRY_MANIFEST_ID_MISMATCH", message);
    }
    if (request.target_space && request.target_space !== named.space) {
      const message = `The anchor is in ${named.space}, not ${request.target_space}.`;
      throw new VisionError("GEOMETRY_TARGET_SPACE_MISMATCH", message);
    }
    const candidates = targets
      .filter(({ space }) => space === named.space)
      .map(({ target_id, rect }) => ({
        target_id,
        score: iou(coordinate, rect),
        rect,
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    return {
      status: candidates.length > 0 ? "candidate_mapping" : "unmapped",
      coordinate_basis: pageSpace,
      candidates,
      note: "Ranked by intersection over union. Check a candidate in the running page before acting on it.",
    };
  },
};

/** A box in pixels is not rounded on its way to 0-999: on a long page one unit is many rows. */
function boxOf(request: Input, image: Size): Box {
  const { box_px } = request;
  if (!box_px) return need(request, "box");
  if (box_px[2] <= image.width && box_px[3] <= image.height)
    return projectBox(box_px, edgesOf(image), wholeImage);
  throw new VisionError(
    "INVALID_REQUEST",
    `box_px: it lies outside the image of ${image.width}×${image.height} pixels.`,
  );
}

/** A snapshot's manifest can span pages, and the best of a part would pass for the best of all. */
async function wholeManifest(request: Input, id: string, dataDir: string) {
  const given = request.geometry_manifest;
  if (given && given.targets.length >= (given.target_count ?? 0)) return given;
  const snapshot = await runs.get(dataDir, given?.manifest_id ?? id);
  const recorded = manifest.safeParse(snapshot?.result?.geometry_manifest).data;
  if (recorded) return recorded;
  const { targets, target_count } = need(request, "geometry_manifest");
  const message = `geometry_manifest: it has ${targets.length} of its ${target_count} targets.`;
  throw new VisionError("INVALID_REQUEST", message);
}

function need<Field extends keyof Input>(request: Input, field: Field): NonNullable<Input[Field]> {
  const value = request[field];
  if (value !== undefined) return value;
  throw new VisionError("INVALID_REQUEST", `${field}: required for ${request.operation}`);
}
