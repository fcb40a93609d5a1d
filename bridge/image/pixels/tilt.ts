/** A card turned by CSS `perspective(p) rotateY(angle)` about its centre. Lengths are in pixels. */
export interface Card {
  width: number;
  height: number;
  perspective: number;
}

export interface Tilt {
  leftEdgeH: number;
  rightEdgeH: number;
  ratioLeftOverRight: number;
  projectedWidth: number;
  nearer: "left" | "right" | "neither";
}

/**
 * How the card looks at `angle` degrees. A positive angle brings its left edge nearer.
 * Null when an edge reaches the viewer, where it has no finite height.
 */
export function tilt({ width, height, perspective }: Card, angle: number): Tilt | null {
  const radians = (angle * Math.PI) / 180;
  const across = (width / 2) * Math.cos(radians);
  // Past a quarter turn the card shows its back, and its edges have changed sides.
  const depth = (width / 2) * Math.sin(radians) * Math.sign(across);
  if (Math.abs(depth) >= perspective) return null;
  const left = perspective / (perspective - depth);
  const right = perspective / (perspective + depth);
  return {
    leftEdgeH: height * left,
    rightEdgeH: height * right,
    ratioLeftOverRight: left / right,
    projectedWidth: Math.abs(across) * (left + right),
    nearer: Math.abs(depth) < 1e-9 ? "neither" : depth > 0 ? "left" : "right",
  };
}

/** The angle, -90 to 90, that makes the left edge `ratio` times the right. Null if none does. */
export function tiltAngle(card: Omit<Card, "height">, ratio: number): number | null {
  const sine = ((2 * card.perspective) / card.width) * ((ratio - 1) / (ratio + 1));
  return ratio > 0 && Math.abs(sine) <= 1 ? (Math.asin(sine) * 180) / Math.PI : null;
}
