import { expect, test } from "vitest";
import { manualActions } from "../../shared/errors.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const partial = "PARTIAL text that must never be a result";
const replies = (script) => ({ answer: () => ({ text: partial, thinking: "hm", ...script }) });

async function expectCleanNextJob() {
  await rig.site.set({ upload: "ok", answer: () => "clean" });
  const sent = rig.site.received.completions.length;
  expect(await rig.ask()).toMatchObject({ final_text: "clean", sends: 1 });
  expect(rig.site.received.completions.slice(sent)).toMatchObject([
    { parentId: null, images: [{}] },
  ]);
  expect(rig.site.openTabs()).toBe(1);
}

test("each error code has a next step of its own", () => {
  const steps = Object.values(manualActions);
  expect(new Set(steps).size).toBe(steps.length);
});

test.each([
  ["UPLOAD_FAILED", { upload: "failed" }, 0],
  ["UPLOAD_FAILED", { upload: "refused" }, 0],
  ["UPLOAD_FAILED", { upload: "document" }, 0],
  ["ANSWER_REFUSED", { upload: "audit-refused" }, 1],
  ["ANSWER_REFUSED", replies({ retract: "after-finish" }), 1],
  ["ANSWER_REFUSED", replies({ retract: "mid-thought" }), 1],
  ["ANSWER_REFUSED", { ...replies({ retract: "after-finish" }), transport: "unseen" }, 1],
  ["ANSWER_INCOMPLETE", replies({ incomplete: "halfway" }), 1],
  ["ANSWER_INCOMPLETE", replies({ incomplete: "error" }), 1],
  ["ANSWER_INCOMPLETE", replies({ drop: "resume-refused", resumeAfterMs: 20 }), 1],
  ["ANSWER_INCOMPLETE", { ...replies({ incomplete: "halfway" }), transport: "unreadable" }, 1],
  ["RESPONSE_FINAL_TEXT_TIMEOUT", replies({ silence: "halfway" }), 1],
  ["SITE_BUSY", replies({ hint: "generation_timeout" }), 4],
  ["RATE_LIMITED", replies({ hint: "rate_limit_reached" }), 4],
  ["SITE_BUSY", replies({ hint: "never_seen", hintText: "Quoi?" }), 1],
  ["PROMPT_TOO_LONG", replies({ hint: "context_length_exceeded" }), 1],
  ["LOGIN_OR_COMPOSER_NOT_VERIFIED", replies({ error: "invalid-token" }), 1],
  ["HUMAN_CHECK_REQUIRED", replies({ firewall: 403 }), 1],
])(
  "the site's failure %# is %s, and the next job finds a clean page",
  async (code, scenario, sends) => {
    if (code === "RESPONSE_FINAL_TEXT_TIMEOUT") rig.configure({ timeouts: { idle_s: 1 } });
    await rig.site.set(scenario);
    const result = await rig.ask();
    expect(result).toMatchObject({ error: { code, manual_action: manualActions[code], sends } });
    expect(JSON.stringify(result)).not.toContain("PARTIAL");
    rig.configure({});
    await expectCleanNextJob();
  },
);

test("a message that the site did not take is sent again, and answered", async () => {
  await rig.site.set({
    answer: ({ index }) => (index < 2 ? { hint: "parallel_chat_limit" } : "at last"),
  });
  expect(await rig.ask()).toMatchObject({ final_text: "at last", sends: 3 });
});
