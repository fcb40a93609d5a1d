import { expect, test } from "vitest";
import { scriptedEngine } from "../scripted-engine.ts";

const map = (request) => scriptedEngine(() => "").call({ action: "map", ...request });

const chain = {
  media_id: "shot",
  source_image: { width: 2000, height: 1000 },
  coordinate_image: {
    width: 400,
    height: 200,
    crop_from_source: { x: 500, y: 250, width: 1000, height: 500 },
  },
  render: {
    source_rect: { x: 0, y: 0, width: 2000, height: 1000 },
    css_width: 1000,
    css_height: 500,
    device_pixel_ratio: 2,
  },
  viewport: { x_css: 0, y_css: 0 },
  page: { scroll_x_css: 0, scroll_y_css: 0 },
  target_geometry: { manifest_id: "dom", space: "page_css_pixels" },
};
const anchorOf = (changes = {}, box = [0, 0, 999, 999]) =>
  map({
    operation: "normalized_to_measurable_anchor",
    box,
    coordinate_chain: { ...chain, ...changes },
  });

test("999 is the far edge of the image", async () => {
  const request = { box: [0, 333, 999, 666], source_width: 1440, source_height: 900 };
  expect((await map(request)).source_pixel_projection.value).toEqual([0, 300, 1440, 600]);
});

test("a box spans the crop, whatever the size of the picture that the model saw", async () => {
  expect((await anchorOf()).coordinate).toEqual([250, 125, 750, 375]);
});

test("the drawn part, the viewport and the scroll all move the anchor", async () => {
  const { coordinate } = await anchorOf({
    render: { ...chain.render, source_rect: { x: 500, y: 0, width: 1000, height: 1000 } },
    viewport: { x_css: -30, y_css: 8 },
    page: { scroll_x_css: 100, scroll_y_css: 2000 },
  });
  expect(coordinate).toEqual([70, 2133, 1070, 2383]);
});

test.each([
  ["page.scroll_y_css", { page: { scroll_x_css: 0 } }],
  ["crop_from_source", { source_image: { width: 1200, height: 1000 } }],
  ["css_width", { render: { ...chain.render, css_width: 0 } }],
  ["space", { target_geometry: { manifest_id: "dom", space: "viewport_css_pixels" } }],
])("a chain with a wrong %s is refused by name", async (field, changes) => {
  const { error } = await anchorOf(changes);
  expect(error).toMatchObject({ code: "INVALID_REQUEST", message: expect.stringContaining(field) });
});

test("fractions are not taken for 0-999 coordinates, and a missing field is named", async () => {
  const size = { source_width: 100, source_height: 100 };
  expect((await map({ box: [0.1, 0.1, 0.5, 0.5], ...size })).error.message).toContain("box");
  expect((await map({ box: [1, 1, 5, 5] })).error.message).toContain("source_width");
});

test("an anchor is accepted as it was returned, and with nothing under it is unmapped", async () => {
  const anchor = await anchorOf();
  const rank = (...rects) => {
    const targets = rects.map((rect, at) => ({
      target_id: `t${at}`,
      space: "page_css_pixels",
      rect,
    }));
    const geometry_manifest = { manifest_id: "dom", targets };
    return map({ operation: "anchor_to_geometry_candidates", anchor, geometry_manifest });
  };
  expect((await rank([250, 125, 500, 375], anchor.value)).candidates).toMatchObject([
    { target_id: "t1", score: 1 },
    { target_id: "t0", score: 0.5 },
  ]);
  expect(await rank([750, 125, 900, 375])).toMatchObject({ status: "unmapped", candidates: [] });
});

test.each(["[[0,0,999,999]]", [[0, 0, 999, 999]], "0, 0, 999, 999"])(
  "a box may be written %j",
  async (box) => {
    const result = await map({ box, source_width: 80, source_height: 60 });
    expect(result.source_pixel_projection.value).toEqual([0, 0, 80, 60]);
  },
);

test("a box in pixels keeps every row of a very long page", async () => {
  const size = { width: 1440, height: 60_000 };
  const whole = { x: 0, y: 0, ...size };
  const box_px = [100, 31_207, 220, 31_239];
  const { coordinate } = await map({
    operation: "normalized_to_measurable_anchor",
    box_px,
    coordinate_chain: {
      ...chain,
      source_image: size,
      coordinate_image: { ...size, crop_from_source: whole },
      render: { source_rect: whole, css_width: 720, css_height: 30_000, device_pixel_ratio: 2 },
    },
  });
  expect(coordinate).toEqual([50, 15_603.5, 110, 15_619.5]);
  const outside = await map({ box_px, source_width: 1440, source_height: 900 });
  expect(outside.error).toMatchObject({ message: expect.stringContaining("box_px") });
});
