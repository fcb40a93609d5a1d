import { expect, test } from "vitest";
import { draw, findRed, written } from "../rounds/pictures.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const icon = [1710, 64, 1730, 84];
const screenshot = () => draw(rig.cwd, "screen.png", 1920, 1080, [...icon, "#f00"]);

test("a small target gets a second look at an enlarged crop, and its exact box", async () => {
  const rough = written([1690, 76, 1716, 98], 1920, 1080);
  await rig.site.set({
    answer: async ({ images, index }) =>
      `answer: found\nimage_candidate: badge ${index === 0 ? rough : await findRed(images[0].bytes)}`,
  });
  const request = { action: "ground", inputs: await screenshot(), objective: "the red badge" };
  expect(await rig.call(request)).toMatchObject({
    found: true,
    targets: [{ label: "badge", box_px: icon, pixel_check: { verdict: "supported" } }],
    sends: 2,
  });
  const [crop] = rig.site.received.completions[1].images;
  const [[left, , right]] = JSON.parse(await findRed(crop.bytes));
  expect(((right - left) / 999) * crop.width).toBeGreaterThan(3 * 20);
});

test("a target that is not there is a clear not-found on the command line", async () => {
  await rig.site.set({ answer: () => "```\nanswer: not found\n```" });
  const request = { inputs: [await screenshot()], objective: "the green tick" };
  const { code, json } = await rig.cli("ground", JSON.stringify(request));
  expect([code, json.found, json.targets, json.sends]).toEqual([0, false, [], 1]);
});
