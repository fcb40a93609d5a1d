// Box fitting and claim checks on generated pages (test/pages), rendered in Chromium: light and
// dark, DPR 1 and 2, a third as JPEG. True boxes come from the DOM. The rough boxes are SIMULATED:
// each true box is moved and scaled at random to an IoU of 0.5-0.8, so they are not a model's own
// errors. Statements come from templates. Thresholds were chosen on the "tuning" layouts and seeds;
// these figures are from the others, which are built from the same kinds of parts.
import { iou } from "../../../bridge/image/pixels/box.ts";
import { checkClaim } from "../../../bridge/evidence/checks/check-claim.ts";
import { fitBox } from "../../../bridge/image/pixels/fit-box.ts";
import { launchChromium } from "../../chromium.ts";
import { describe, wrongHue } from "../../pages/claims.ts";
import { seeded } from "../../pages/random.ts";
import { pageSpecs, renderPage } from "../../pages/render.ts";
import { shift } from "../../pages/shift.ts";
import { median, type Row } from "../row.ts";

async function collect() {
  const boxes = [];
  const wrongColors = [];
  const emptyPlaces = [];
  const browser = await launchChromium();
  try {
    for (const spec of pageSpecs("heldOut", 36)) {
      const page = await renderPage(browser, spec);
      const { raster, targets } = page;
      const random = seeded(spec.seed);
      for (const target of targets) {
        const rough = shift(random, raster, target.box);
        const start = performance.now();
        const check = checkClaim(raster, rough, describe(random, target, target.hue));
        boxes.push({
          ms: performance.now() - start,
          verdict: check.verdict,
          isText: ["text", "paragraph"].includes(target.kind),
          isJpeg: spec.format === "jpeg",
          before: iou(rough, target.box),
          after: iou(check.box_px, target.box),
          // DOM edges are fractions, so the painted edge may be the next pixel.
          stays: fitBox(raster, target.box).box.every(
            (edge, side) => Math.abs(edge - target.box[side]!) <= 1,
          ),
        });
        if (!target.hue) continue;
        const wrong = describe(random, target, wrongHue(random, target.hue));
        wrongColors.push(checkClaim(raster, rough, wrong));
      }
      for (const place of page.emptyPlaces.slice(0, 10)) {
        emptyPlaces.push(checkClaim(raster, place, describe(random, random.pick(targets))));
      }
    }
  } finally {
    await browser.close();
  }
  return { boxes, wrongColors, emptyPlaces };
}

function share<T>(name: string, cases: T[], holds: (item: T) => boolean, atMost?: number): Row {
  const value = (100 * cases.filter(holds).length) / cases.length;
  const target = atMost === undefined ? undefined : { atMost };
  return { name: `${name}, of ${cases.length}`, value, unit: "%", target };
}

export default async function* (): AsyncGenerator<Row> {
  const { boxes, wrongColors, emptyPlaces } = await collect();
  const overlap = (name: string, cases: typeof boxes) => ({
    name: `median IoU after fitting, ${name}`,
    value: median(cases.map(({ after }) => after)),
    unit: "IoU",
  });
  const are = (wanted: string) => (check: { verdict: string }) => check.verdict === wanted;
  yield {
    name: "median IoU of the simulated boxes",
    value: median(boxes.map(({ before }) => before)),
    unit: "IoU",
  };
  yield { ...overlap("all", boxes), target: { atLeast: 0.9 } };
  yield overlap(
    "text",
    boxes.filter(({ isText }) => isText),
  );
  yield overlap(
    "all but text",
    boxes.filter(({ isText }) => !isText),
  );
  yield overlap(
    "JPEG",
    boxes.filter(({ isJpeg }) => isJpeg),
  );
  yield share("boxes made worse", boxes, ({ before, after }) => after < before, 2);
  yield share("boxes left alone", boxes, ({ before, after }) => after === before);
  yield share("true boxes that stay within a pixel", boxes, ({ stays }) => stays);
  yield share("true claims contradicted", boxes, are("contradicted"), 1);
  yield share("true claims supported", boxes, are("supported"));
  yield share("wrong colours contradicted", wrongColors, are("contradicted"));
  yield share("wrong colours supported", wrongColors, are("supported"), 1);
  yield share("empty places contradicted", emptyPlaces, are("contradicted"));
  yield share("empty places supported", emptyPlaces, are("supported"), 1);
  yield { name: "median time of a check", value: median(boxes.map(({ ms }) => ms)), unit: "ms" };
}
