import { pageSpace, type CoordinateChain } from "../../evidence/coordinate-chain.ts";
import { roundBox, type Edges, type Size } from "../../evidence/coordinates.ts";

/** What `map` needs to get from a box on a screenshot to an element of the page. */
export interface Geometry {
  coordinate_chain: CoordinateChain;
  geometry_manifest: {
    manifest_id: string;
    target_count: number;
    targets: { target_id: string; space: string; rect: Edges }[];
  };
}

/** `corner` and the targets are in the page's CSS pixels. `runId` lets `map` find the manifest. */
export function geometryOf(
  runId: string,
  { size, ratio, corner }: { size: Size; ratio: number; corner: { x: number; y: number } },
  targets: { id: string; rect: Edges }[],
): Geometry {
  const whole = { x: 0, y: 0, ...size };
  return {
    coordinate_chain: {
      media_id: "media_001",
      source_image: { ...size },
      coordinate_image: { ...size, crop_from_source: whole },
      render: {
        source_rect: whole,
        css_width: size.width / ratio,
        css_height: size.height / ratio,
        device_pixel_ratio: ratio,
      },
      viewport: { x_css: 0, y_css: 0 },
      page: { scroll_x_css: corner.x, scroll_y_css: corner.y },
      target_geometry: { manifest_id: runId, space: pageSpace },
    },
    geometry_manifest: {
      manifest_id: runId,
      target_count: targets.length,
      targets: targets.map(({ id, rect }) => ({
        target_id: id,
        space: pageSpace,
        rect: roundBox(rect, 1),
      })),
    },
  };
}
