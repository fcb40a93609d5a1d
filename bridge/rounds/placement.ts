import { writeClaim, type Claim, type Point } from "../evidence/claim.ts";
import {
  centreOf,
  edgesOf,
  projectBox,
  projectPoint,
  roundBox,
  roundPoint,
  toNormalized,
  wholeImage,
} from "../evidence/coordinates.ts";
import { intersection } from "../evidence/geometry.ts";
import { claimOf } from "../evidence/parse/fields.ts";
import { contains } from "../image/pixels/box.ts";
import type { PixelBox } from "../image/pixels/raster.ts";
import type { Medium, Picture } from "../store/sessions.ts";

/** What a chat was shown. */
export interface Scene {
  media: Medium[];
  pictures: Picture[];
}

/** A claim that has moved from the picture that the model saw to the image that the caller has. */
export interface PlacedClaim {
  /** Its media id and its 0-999 coordinates are the original's. */
  claim: Claim;
  /** The picture that it was made on. */
  pictureId?: string;
  /** In the original's pixels. Empty when the claim names no image. */
  boxes: PixelBox[];
  points: Point[];
  /** Why its image or its place cannot be right. */
  misplaced?: string;
}

type Panel = Picture["panels"][number];

export function place(claim: Claim, scene: Scene): PlacedClaim {
  const seen = seenOn(claim, scene);
  const medium = scene.media.find(({ media_id }) => media_id === seen?.panel.media_id);
  if (!seen || !medium) return unbound(claim, scene);

  const { at, shows, media_id: mediaId } = seen.panel;
  if (!spotsOf(claim).every((spot) => holds(seen.panel, spot))) {
    return misplaced({ ...claim, mediaId }, `its place is not on ${mediaId}`);
  }
  // A box around something at the edge of a panel may run a little into the gap beside it.
  const boxes = claim.boxes.map((box) => projectBox(intersection(at, box), at, shows));
  const points = claim.points.map((point) => projectPoint(point, at, shows));
  return {
    claim: {
      ...claim,
      mediaId,
      boxes: boxes.map((box) => toNormalized(box, medium)),
      points: points.map((point) => roundPoint(projectPoint(point, edgesOf(medium), wholeImage))),
    },
    pictureId: seen.picture.id,
    boxes: boxes.map((box) => roundBox(box)),
    points: points.map((point) => roundPoint(point)),
  };
}

function unbound(claim: Claim, scene: Scene): PlacedClaim {
  if (!namesNoImage(claim, scene)) {
    return misplaced(claim, `it names ${claim.mediaId}, which that chat was not shown`);
  }
  const general = { ...claim, mediaId: undefined };
  const inGap = scene.pictures.length === 1 && spotsOf(claim).length > 0;
  if (inGap) return misplaced(general, "its place is between the images");
  return { claim: general, boxes: [], points: [] };
}

function misplaced(claim: Claim, reason: string): PlacedClaim {
  return { claim: { ...claim, boxes: [], points: [] }, boxes: [], points: [], misplaced: reason };
}

/**
 * A claim as the vote takes it. On a long page a 0-999 unit spans half a line of text, and a "small
 * shift" would join neighbouring rows. So a tiled image is measured in the units of its tiles.
 */
export function asBallot({ claim, boxes, points }: PlacedClaim, { pictures }: Scene): Claim {
  const tile = pictures.find(
    ({ id, panels }) =>
      id !== claim.mediaId && panels.length === 1 && panels[0]?.media_id === claim.mediaId,
  )?.panels[0]?.shows;
  if (!tile) return claim;
  return {
    ...claim,
    boxes: boxes.map((box) => roundBox(projectBox(box, tile, wholeImage))),
    points: points.map((point) => roundPoint(projectPoint(point, tile, wholeImage))),
  };
}

/** A headline, which may be a box on a tile, in the terms of the original. */
export function placeHeadline(headline: string, scene: Scene): string {
  const { claim } = claimOf(headline, "visible_fact");
  if (spotsOf(claim).length === 0) return headline;
  const { claim: placed, misplaced } = place(claim, scene);
  if (misplaced) return placed.statement;
  return writeClaim({
    ...placed,
    mediaId: scene.media.length > 1 ? placed.mediaId : undefined,
  }).trim();
}

/** A placed claim as the model must be told it. This differs only for images side by side. */
export function asShown(claim: Claim, scene: Scene): Claim {
  const { at } = panelsOf(scene).find(({ panel }) => panel.media_id === claim.mediaId)?.panel ?? {};
  if (!at) return claim;
  return {
    ...claim,
    boxes: claim.boxes.map((box) => roundBox(projectBox(box, wholeImage, at))),
    points: claim.points.map((point) => roundPoint(projectPoint(point, wholeImage, at))),
  };
}

/** The panel that a claim names; failing that, the only image, or the one that it points at. */
function seenOn(claim: Claim, scene: Scene): { picture: Picture; panel: Panel } | undefined {
  const panels = panelsOf(scene);
  const named = panels.find(
    ({ picture, panel }) =>
      claim.mediaId === (picture.panels.length === 1 ? picture.id : panel.media_id),
  );
  if (named) return named;
  // With one upload the prompt gives no ids, so whatever id the model writes means that one.
  if (panels.length === 1 || (scene.media.length === 1 && !claim.mediaId)) return panels[0];
  const [spot] = spotsOf(claim);
  const pointed = spot && panels.find(({ panel }) => holds(panel, spot));
  return scene.pictures.length === 1 && namesNoImage(claim, scene) ? pointed : undefined;
}

function panelsOf({ pictures }: Scene) {
  return pictures.flatMap((picture) => picture.panels.map((panel) => ({ picture, panel })));
}

function namesNoImage({ mediaId }: Claim, { pictures }: Scene): boolean {
  return !mediaId || pictures.some(({ id, panels }) => id === mediaId && panels.length > 1);
}

function spotsOf({ boxes, points }: Claim): Point[] {
  return [...boxes.map(centreOf), ...points];
}

function holds({ at }: Panel, spot: Point): boolean {
  return contains(at, [...spot, ...spot]);
}
