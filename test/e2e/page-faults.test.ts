import { expect, test } from "vitest";
import { defaultPageSettings } from "../stand-in/scenario.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();

test.each([
  ["LOGIN_OR_COMPOSER_NOT_VERIFIED", { signedOut: true }, 0],
  ["HUMAN_CHECK_REQUIRED", { humanCheck: true }, 0],
  ["HUMAN_CHECK_REQUIRED", { dialog: true }, 0],
  ["COMPOSER_NOT_FOUND", { missing: ["composer"] }, 0],
  ["COMPOSER_NOT_FOUND", { missing: ["send"] }, 0],
  ["VISION_MODE_NOT_VERIFIED_ENABLED", { generation: "G3", inert: ["vision"] }, 0],
  ["DEEP_THINK_CONTROL_NOT_FOUND", { missing: ["deepThink"], language: "fr" }, 0],
  ["DEEP_THINK_NOT_VERIFIED_ENABLED", { inert: ["deepThink"] }, 0],
  ["SEARCH_NOT_VERIFIED_DISABLED", { inert: ["search"] }, 0],
  ["UPLOAD_CONTROL_NOT_FOUND", { missing: ["upload"] }, 0],
  ["UPLOAD_PREVIEW_NOT_VERIFIED", { inert: ["upload"] }, 0],
  ["DEEP_THINK_NOT_VERIFIED_ENABLED", { lies: ["deepThink"] }, 1],
  ["UPLOAD_PREVIEW_NOT_VERIFIED", { lies: ["file"] }, 1],
])("%s on %j, with nothing left in the composer", async (code, scenario, sends) => {
  await rig.site.set(scenario);
  expect(await rig.ask()).toMatchObject({ error: { code, sends } });
  await expect
    .poll(() => rig.site.inspect(), { timeout: 8000 })
    .toMatchObject({ draft: "", chips: 0, phase: "idle" });
  expect(rig.site.received.completions).toHaveLength(sends);

  await rig.site.set(defaultPageSettings);
  expect((await rig.ask()).status).toBe("completed");
});

test.each([
  ["NEW_CONVERSATION_CONTROL_NOT_FOUND", { missing: ["newChat"] }],
  ["NEW_CONVERSATION_NOT_VERIFIED", { inert: ["newChat"] }],
])("%s comes only when the start address gives no empty chat either", async (code, scenario) => {
  await rig.site.set(scenario);
  await rig.ask();
  expect((await rig.ask()).status).toBe("completed");

  await rig.site.set({ reopensLastChat: true });
  await rig.ask();
  expect(await rig.ask()).toMatchObject({ error: { code, sends: 0 } });
  expect(rig.site.received.completions.map(({ parentId }) => parentId)).toEqual([null, null, null]);
});

test("a human check fails every waiting job at once, and is not reloaded away", async () => {
  await rig.site.act({ type: "humanCheck", visible: true });
  const results = await Promise.all([1, 2, 3].map((n) => rig.ask({ objective: `Question ${n}` })));
  expect(results.map(({ error }) => error.code)).toEqual(Array(3).fill("HUMAN_CHECK_REQUIRED"));
  expect((await rig.ask()).error.code).toBe("HUMAN_CHECK_REQUIRED");

  await rig.site.act({ type: "humanCheck", visible: false });
  expect((await rig.ask()).status).toBe("completed");
});
