import { describe, expect, test } from "vitest";
import { hasReference, referencePath } from "../../reference.ts";
import { scriptedEngine } from "../../scripted-engine.ts";

const sample = (name) => referencePath(`samples/screens/${name}`);
const call = (request) => scriptedEngine(() => expect.unreachable()).call(request);
const measure = (operation, names, options = {}) =>
  call({
    action: "measure",
    operation,
    inputs: names.map((name) => sample(`${name}.png`)),
    options,
  });

describe.skipIf(!hasReference)("real screens", () => {
  test("a banner, the label below it and the move are three changes in a short result", async () => {
    const result = await measure("diff", ["banner-before", "banner-after"], { explain: true });
    expect(result.changes).toMatchObject([
      { kind: "inserted", box_px: [248, 94, 1256, 144] },
      { kind: "text", before: "60%", after: "80%" },
      { kind: "moved", dx: 0, dy: 66 },
    ]);
    expect(JSON.stringify(result).length).toBeLessThan(1500);
  });

  test.each([
    ["dashboard", "dashboard-2x"],
    ["subpixel-text-a", "subpixel-text-b"],
  ])("%s and %s differ only in noise", async (...names) => {
    const { changes, noise_count } = await measure("diff", names);
    expect([changes, noise_count > 0]).toEqual([[], true]);
  });

  test("a ground that turns white is the first change", async () => {
    const { changes } = await measure("diff", ["dashboard", "dashboard-white-ground"], {
      explain: true,
    });
    expect(changes[0]).toMatchObject({ kind: "color", before: "#f8f9fc", after: "#ffffff" });
  });

  test("small text has its own colour in a palette", async () => {
    const { colors } = await measure("palette", ["dashboard"], {
      region: "1121,28,1212,42",
      unit: "px",
    });
    expect(colors.map(({ hex }) => hex)).toEqual(["#ffffff", "#858796"]);
  });

  test("a chart that is blank for two frames is one event", async () => {
    const plan = await call({ action: "video", objective: "What?", input: sample("flicker.mp4") });
    expect(plan.events).toMatchObject([{ start_seconds: 2.333333, end_seconds: 2.4 }]);
    expect(plan.frame_manifest.frames.map((frame) => frame.frame_index)).toEqual([0, 70, 72]);
  });
});
