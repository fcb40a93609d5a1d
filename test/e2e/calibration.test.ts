import { expect, test } from "vitest";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const patiently = { timeout: 20_000 };
const asked = {
  "Vision mode": "vision",
  DeepThink: "deepThink",
  "New chat": "newChat",
  "Send button": "send",
  Search: "search",
  "message box": "composer",
};

/** Starts a calibration and hands the page, with its banner, to `act`. */
async function calibrate(act) {
  const phases = [];
  const picking = rig.call(
    { action: "calibrate", operation: "pick" },
    { onprogress: ({ message }) => phases.push(message) },
  );
  await expect.poll(() => phases.join(), patiently).toContain("click in the window");
  const browser = await rig.attach();
  const page = browser
    .contexts()[0]
    .pages()
    .find((open) => open.url().includes("deepseek"));
  await act(page, page.getByRole("dialog", { name: "DS-VISION" }));
  await browser.close();
  return picking;
}

async function clickWhatIsAsked(page, banner) {
  while (await banner.count()) {
    const text = await banner.innerText();
    const [, control] = Object.entries(asked).find(([label]) => text.includes(label));
    const place = (await rig.site.inspect()).controls[control];
    if (place) await page.mouse.click(place.x, place.y);
    else await banner.getByRole("button", { name: "Skip" }).click();
    await expect
      .poll(async () => (await banner.allInnerTexts())[0]?.slice(0, 3), patiently)
      .not.toBe(text.slice(0, 3));
  }
}

test.each([
  { redesignState: "class", generation: "G4" },
  { redesignState: "aria-pressed", generation: "G3" },
])(
  "after a redesign %j the user's clicks make the same job succeed, for good",
  async (scenario) => {
    await rig.call({ action: "calibrate", operation: "reset" });
    await rig.site.set({ redesign: true, ...scenario });
    const { error } = await rig.ask();
    expect(error).toMatchObject({ code: "DEEP_THINK_CONTROL_NOT_FOUND", sends: 0 });
    expect(error.manual_action).toContain("--calibrate");

    const { calibration } = await calibrate(clickWhatIsAsked);
    expect(calibration.selectors).toMatchObject({
      deep_think: "calibration",
      new_chat: "calibration",
      send: "calibration",
    });
    expect(await rig.site.inspect()).toMatchObject({
      toggles: { deepThink: false, search: true },
      modelType: "default",
    });
    expect((await rig.ask()).status).toBe("completed");

    await rig.closeBrowser();
    await rig.openBrowser({ args: ["--window-size=820,640"] });
    for (const _ of [1, 2]) expect((await rig.ask()).status).toBe("completed");
    const modelType = scenario.generation === "G3" ? "vision" : "default";
    expect(rig.site.received.completions).toMatchObject(
      Array(3).fill({ thinking: true, search: false, parentId: null, modelType }),
    );
  },
);

test("picks that have gone stale fall back to the table", async () => {
  const { calibration } = await rig.call({ action: "calibrate" });
  expect(calibration.selectors).toMatchObject({
    deep_think: expect.stringContaining("DeepThink"),
    vision: null,
  });
  expect((await rig.ask()).status).toBe("completed");
});

test("Escape cancels, and a script's click picks nothing", async () => {
  const { error } = await calibrate(async (page, banner) => {
    await rig.site.act({ type: "click", control: "search" });
    expect(await banner.innerText()).toContain("1/3");
    await page.keyboard.press("Escape");
  });
  expect(error.code).toBe("CALIBRATION_CANCELLED");
});
