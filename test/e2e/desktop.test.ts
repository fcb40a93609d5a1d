import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasProgram } from "../screen.ts";
import { startDesktop } from "../soak/desktop.ts";
import { startRig } from "./rig.ts";
import { inWorker, userIn } from "./user.ts";

describe.skipIf(!["Xvfb", "openbox", "xdotool", "xprop"].every(hasProgram))("on a desktop", () => {
  let desktop, rig;
  beforeAll(async () => {
    desktop = await startDesktop();
    rig = await startRig({ headless: false, env: { DISPLAY: desktop.display } });
  });
  afterAll(async () => {
    await rig?.close();
    desktop?.close();
  });

  const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 50 });
  const popups = () =>
    inWorker(
      rig,
      `chrome.runtime.getContexts({ contextTypes: ["POPUP"] }).then((all) => all.length)`,
    );

  test.each([
    ["has taken the work tab", async () => (await userIn(rig)).type("mine")],
    [
      "has another tab in front of the work tab",
      () =>
        inWorker(
          rig,
          `chrome.storage.session.get().then(async ({ workTab }) => {
            const { windowId } = await chrome.tabs.get(workTab);
            await chrome.tabs.create({ windowId, url: "about:blank" });
            await chrome.windows.update(windowId, { focused: true });
          })`,
        ),
    ],
  ])("a job neither covers the window nor closes the popup of a user who %s", async (_, act) => {
    await rig.ask();
    const windows = desktop.stack().length;
    await act();
    await soon(() => inWorker(rig, "chrome.action.openPopup().catch(() => {})").then(popups)).toBe(
      1,
    );
    const [top, active] = [desktop.stack().at(-1), desktop.xdotool("getactivewindow")];

    expect((await rig.ask()).status).toBe("completed");
    await soon(() => desktop.stack().length).toBeGreaterThan(windows);
    expect(desktop.stack().at(-1)).toBe(top);
    expect(desktop.xdotool("getactivewindow")).toBe(active);
    expect(await popups()).toBe(1);
    desktop.xdotool("key", "Escape");
    await soon(popups).toBe(0);
  });
});
