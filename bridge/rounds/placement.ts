import type { Box, Claim, Point } from "../evidence/claim.ts";
import {
  centreOf,
  projectBox,
  projectPoint,
  roundBox,
  roundPoint,
  wholeImage,
  type Edges,
} from "../evidence/coordinates.ts";
import { intersection } from "../evidence/geometry.ts";
import { contains } from "../image/pixels/box.ts";
import type { Medium, Picture } from "../store/sessions.ts";

/** What a chat was shown. */
export interface Scene {
  media: Medium[];
  pictures: Picture[];
}

/** A claim that has moved from the picture that the model saw to the image that the caller has. */
export interface Seen extends Claim {
  /** In the pixels of the image that `mediaId` names, not rounded. Empty if it names none. */
  at: { boxes: Edges[]; points: Point[] };
  /** The picture that it was made on. */
  pictureId?: string;
}

type Panel = Picture["panels"][number];

/** Takes the claim over, so that its statement is not parsed again. */
export function place(claim: Claim, scene: Scene): Seen {
  const seen = seenOn(claim, scene);
  const at = { boxes: [], points: [] };
  const misplaced = (fault: string) => Object.assign(claim, at, { at, fault });
  if (!seen) {
    if (!namesNoImage(claim, scene))
      return misplaced(`It names ${claim.mediaId}, which that chat was not shown.`);
    claim.mediaId = undefined;
    const inGap = scene.pictures.length === 1 && spotsOf(claim).length > 0;
    return inGap ? misplaced("Its place is between the images.") : Object.assign(claim, { at });
  }
  const { picture, panel } = seen;
  claim.mediaId = panel.media_id;
  if (!spotsOf(claim).every((spot) => holds(panel, spot)))
    return misplaced(`Its place is not on ${panel.media_id}.`);
  // A box around something at the edge of a panel may run a little into the gap beside it.
  const boxes = claim.boxes.map((box) =>
    projectBox(intersection(panel.at, box), panel.at, panel.shows),
  );
  const points = claim.points.map((point) => projectPoint(point, panel.at, panel.shows));
  return moveTo(Object.assign(claim, { at, pictureId: picture.id }), { boxes, points }, scene);
}

/**
 * Sets a claim's pixels, and the coordinates that are voted on. On a long page a 0-999 unit spans
 * half a line of text, and a "small shift" would join two rows. So they are in the units of a tile.
 */
export function moveTo(claim: Seen, at: Seen["at"], scene: Scene): Seen {
  if (at.boxes.length + at.points.length === 0) return claim;
  const [whole, tile] = panelsOf(scene).filter(({ panel }) => panel.media_id === claim.mediaId);
  const { shows } = (tile ?? whole!).panel;
  return Object.assign(claim, { at }, projected(at, shows, wholeImage));
}

/** Pixels of an image as the model must be told them: on the first picture that shows it. */
export function asShown(mediaId: string | undefined, at: Seen["at"], scene: Scene) {
  const found = panelsOf(scene).find(({ panel }) => panel.media_id === mediaId);
  return found && projected(at, found.panel.shows, found.panel.at);
}

function projected({ boxes, points }: Seen["at"], from: Edges, to: Edges) {
  return {
    boxes: boxes.map((box): Box => withArea(roundBox(projectBox(box, from, to)))),
    points: points.map((point) => roundPoint(projectPoint(point, from, to))),
  };
}

const withArea = ([x1, y1, x2, y2]: Edges): Edges => [
  x1,
  y1,
  Math.max(x2, x1 + 1),
  Math.max(y2, y1 + 1),
];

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
