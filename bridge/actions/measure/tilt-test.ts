import { tilt, tiltAngle, type Card } from "../../image/pixels/tilt.ts";
import type { Measurement } from "./measurement.ts";
import type { Options } from "./options.ts";
import { invalidOption, round } from "./units.ts";

export interface TiltOutput extends Card, NonNullable<ReturnType<typeof tilt>> {
  angle: number;
}

export const tiltTest: Measurement<TiltOutput> = {
  images: 0,
  takes: ["angle", "ratio", "perspective", "width", "height"],
  run(options) {
    const { width = 400, height = 300, perspective = 1000 } = options;
    const card = { width, height, perspective };
    const angle = angleOf(card, options);
    const seen = tilt(card, angle);
    if (!seen) {
      throw invalidOption("perspective", "at this angle an edge reaches the viewer. Raise it.");
    }
    return {
      angle: round(angle, 2),
      leftEdgeH: round(seen.leftEdgeH, 2),
      rightEdgeH: round(seen.rightEdgeH, 2),
      ratioLeftOverRight: round(seen.ratioLeftOverRight, 4),
      nearer: seen.nearer,
      projectedWidth: round(seen.projectedWidth, 2),
      // The answer holds for this card only, so the defaults are shown too.
      ...card,
    };
  },
};

function angleOf(card: Card, { angle, ratio }: Options): number {
  if (ratio === undefined) {
    if (angle === undefined) throw invalidOption("angle", "required, or else ratio");
    return angle;
  }
  if (angle !== undefined) throw invalidOption("ratio", "give either angle or ratio, not both");
  const found = tiltAngle(card, ratio);
  if (found !== null) return found;
  const problem = `no angle gives ${ratio} for a card ${card.width} px wide at a perspective of ${card.perspective} px. Give its real width, or a lower perspective.`;
  throw invalidOption("ratio", problem);
}
