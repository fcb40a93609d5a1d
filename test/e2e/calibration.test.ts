import { expect, test } from "vitest";
import { button, openPopup } from "./popup-page.ts";
import released from "./released-picks.json" with { type: "json" };
import { useRig } from "./use-rig.ts";
import { inWorker } from "./user.ts";

const rig = useRig();
const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 25 });
const sent = () => rig.site.received.completions;
const reset = () => rig.call({ action: "calibrate", operation: "reset" });
const codesOf = (result) => JSON.stringify(result).match(/CALIBRATION_DROPPED/g) ?? [];
const usual = { deepThink: false, search: true };
const labels = {
  composer: "Message box",
  send: "Send button",
  deepThink: "DeepThink",
  search: "Search",
  newChat: "New chat",
  vision: "Vision mode",
};

async function userAtPanel(browser) {
  const findPage = async () => {
    for (const page of browser.contexts()[0].pages())
      if (
        await page
          .locator("#ds-vision-calibration")
          .count()
          .catch(() => 0)
      )
        return page;
  };
  await soon(findPage).toBeDefined();
  const page = await findPage();
  const panel = page.getByRole("dialog", { name: "DS-VISION" });
  const user = {
    page,
    press: (name) => button(panel, name).click(),
    reads: (text) => soon(() => panel.innerText()).toMatch(text),
    async click(control) {
      const { x, y } = (await rig.site.inspect()).controls[control];
      await page.mouse.click(x, y);
    },
    async pick(control, { inMenu = false } = {}) {
      await user.press(`Pick: ${labels[control]}`);
      if (inMenu) {
        await user.press("It is inside a menu");
        await user.click("menu");
        await user.press("Yes, try it");
        await user.reads(`Click: ${labels[control]}`);
      }
      await user.click(control);
      await user.press("Yes, try it");
      await user.reads(`${labels[control]} works`);
    },
  };
  return user;
}

/** Starts a calibration, and hands `act` the user in front of its panel. */
async function calibrate(act) {
  const picking = rig.call(
    { action: "calibrate", operation: "pick", wait_s: 110 },
    { timeout: 120_000 },
  );
  const browser = await rig.attach();
  try {
    await act(await userAtPanel(browser));
    return await picking;
  } finally {
    await browser.close();
  }
}

test.each([
  [{ redesignState: "class" }, ["send", "deepThink", "search", "newChat"]],
  [{ redesignState: "aria-pressed", generation: "G3" }, ["send", "deepThink", "search", "vision"]],
  [{ editable: true, togglesInMenu: true }, ["composer", "send", "deepThink", "search"]],
])(
  "after a redesign %j the user's picks make the same job succeed",
  async (scenario, controls) => {
    await reset();
    await rig.ask();
    await rig.site.set({ redesign: true, ...scenario });
    const { error } = await rig.ask();
    expect(error).toMatchObject({ code: expect.stringMatching(/_NOT_FOUND$/), sends: 0 });
    expect(error.manual_action).toContain("--calibrate");

    const { calibration } = await calibrate(async (user) => {
      for (const control of controls) {
        const isToggle = control === "deepThink" || control === "search";
        await user.pick(control, { inMenu: isToggle && scenario.togglesInMenu });
      }
      await user.press("Done");
    });
    expect(calibration.selectors).toMatchObject({ deep_think: "calibration", send: "calibration" });
    expect(await rig.site.inspect()).toMatchObject({ toggles: usual, draft: "" });
    expect(sent()).toHaveLength(1);

    if (!scenario.generation && !scenario.editable) {
      await rig.closeBrowser();
      await rig.openBrowser({ args: ["--window-size=820,640"] });
    }
    for (const _ of [1, 2]) expect((await rig.ask()).status).toBe("completed");
    const modelType = scenario.generation === "G3" ? "vision" : "default";
    const { prompt } = sent()[0];
    expect(sent().slice(1)).toMatchObject(
      Array(2).fill({ thinking: true, search: false, parentId: null, modelType, prompt }),
    );
    await soon(() => rig.site.inspect()).toMatchObject({ toggles: usual });
  },
  120_000,
);

test("picks that have gone stale fall back to the table", async () => {
  const { calibration } = await rig.call({ action: "calibrate" });
  expect(calibration.selectors).toMatchObject({
    deep_think: expect.stringContaining("DeepThink"),
    vision: null,
  });
  expect((await rig.ask()).status).toBe("completed");
});

test("a pick can be forgotten, and the others stay", async () => {
  await calibrate(async (user) => {
    await user.press("Forget: Send button");
    await user.press("Done");
  });
  const names = "chrome.storage.local.get().then(({ picks }) => Object.keys(picks).sort())";
  expect(await inWorker(rig, names)).toEqual(["composer", "deep_think", "search"]);
  await reset();
});

test("a control of the wrong kind is refused unclicked, and no key or script reaches in", async () => {
  const { error } = await calibrate(async (user) => {
    await rig.site.act({ type: "type", text: "unsent" });
    await user.page.locator("textarea").focus();
    await user.page.keyboard.type("x");
    await user.page.keyboard.press("Enter");

    await user.press("Pick: New chat");
    await rig.site.act({ type: "click", control: "newChat" });
    await user.click("logOut");
    await user.reads("not the right kind");
    await user.click("search");
    await user.reads("That is already: Search");
    await user.click("newChat");
    await user.reads("You picked “New chat”");
    await user.press("Back");
    await user.reads("Click: New chat");
    await user.page.keyboard.press("Escape");
  });
  expect(error.code).toBe("CALIBRATION_CANCELLED");
  expect(await rig.site.inspect()).toMatchObject({ draft: "unsent", toggles: usual });
  expect(rig.site.received.paths.join()).not.toMatch(/logout|completion/);
  await rig.site.act({ type: "type", text: "" });
});

test("a pick that fails its trial is not kept and sends nothing, and that is not calibrated", async () => {
  await rig.site.set({ redesign: true });
  const { error } = await calibrate(async (user) => {
    await rig.site.act({ type: "type", text: "unsent" });
    for (const [label, wrong] of [
      ["DeepThink", "send"],
      ["Vision mode", "search"],
    ]) {
      await user.press(`Pick: ${label}`);
      await user.click(wrong);
      await user.press("Yes, try it");
      await user.reads("did not do its job");
      await user.press("Back");
    }
    await user.press("Done");
    await user.reads("would still stop at: DeepThink");
    await user.press("Save and close");
  });
  expect(error.code).toBe("DEEP_THINK_CONTROL_NOT_FOUND");
  expect(await rig.site.inspect()).toMatchObject({ draft: "unsent", toggles: usual });
  expect(sent()).toEqual([]);
});

// released-picks.json holds what version 1 stored after calibrations on the stand-in.
const restore = (picks) => inWorker(rig, `chrome.storage.local.set(${JSON.stringify({ picks })})`);

test("the picks that version 1 saved still work", async () => {
  await restore(released.right);
  await rig.site.set({ redesign: true, generation: "G3" });
  for (const _ of [1, 2]) expect(codesOf(await rig.ask())).toEqual([]);
  expect(sent()).toMatchObject(
    Array(2).fill({ thinking: true, search: false, modelType: "vision" }),
  );
});

test("its wrong picks are dropped unclicked, with one warning", async () => {
  await restore(released.wrong);
  const results = [await rig.ask(), await rig.ask()];
  expect(results).toMatchObject(Array(2).fill({ status: "completed", sends: 1 }));
  expect(results.map((result) => codesOf(result).length > 0)).toEqual([true, false]);
  expect(rig.site.received.paths.join()).not.toContain("logout");
});

test("a pick that stops working is dropped, and the popup's notices last only while true", async () => {
  await restore(released.right);
  await rig.site.set({ redesign: true, inert: ["deepThink"] });
  expect((await rig.ask()).error).toMatchObject({ code: "DEEP_THINK_CONTROL_NOT_FOUND", sends: 0 });
  const browser = await rig.attach();
  const popup = await openPopup(browser);
  const notices = () => soon(() => popup.locator(".notices").innerText());
  await notices().toMatch(/was dropped: .*DeepThink/);

  await rig.site.reset();
  await button(popup.locator("header"), "Calibrate").click();
  await (await userAtPanel(browser)).press("Done");
  await notices().toMatch(/^Calibrated\.[^\n]*$/);
  await rig.ask();
  await notices().toBe("");

  await button(popup, "Calibrate").click();
  await (await userAtPanel(browser)).page.reload();
  await notices().toMatch(/^Calibration cancelled\s+Nothing was changed\.$/);

  await rig.site.set({ signedOut: true });
  await button(popup, "Calibrate").click();
  await notices().toMatch(/^Sign in to DeepSeek/);
  expect(await popup.locator(".notices > *").count()).toBe(1);
  await rig.site.set({ signedOut: false });
  await notices().toBe("");

  rig.configure({ pace: { burst: "many" } });
  await popup.reload();
  await notices().toMatch(/config\.json/);
  rig.configure({});
  await button(popup, "Check again").click();
  await notices().toBe("");
  await popup.close();
  await browser.close();
});
