import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { launchChromium } from "../chromium.ts";

/** `dsh web`, and Chromium to open it in. */
export async function startDsh({ home, env }, variables = {}) {
  const dsh = spawn("dsh", ["web", "--port", "0", "--no-open"], {
    cwd: home,
    env: { ...env, ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(dsh, "exit");
  const browser = await launchChromium();
  async function stop() {
    await browser.close();
    dsh.kill();
    await exit;
  }
  onTestFinished(stop);
  let url;
  for await (const line of createInterface({ input: dsh.stdout })) {
    if ((url = /http:\/\/127\S+/.exec(line)?.[0])) break;
  }
  const request = { type: "client-request", rpcId: "1", method: "workspace.create" };
  await fetch(`${url}/api/${request.method}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...request, payload: { path: home } }),
  });
  return { stop, open: (locale = "en-US") => openPage(browser, url, locale) };
}

async function openPage(browser, url, locale) {
  const page = await browser.newPage({ locale, viewport: { width: 1200, height: 1000 } });
  page.setDefaultTimeout(60_000);
  const notice = page.getByRole("button", { name: /^(?:Continue|继续)$/ });
  await page.addLocatorHandler(notice, () => notice.click());
  await page.goto(url);
  const draft = page.locator("textarea").first();
  const shoot = async (name) => {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
  };
  onTestFinished(({ task }) => task.result?.state === "fail" && shoot(`failed-${Date.now()}`));

  return {
    page,
    shoot,
    async paste(path) {
      await draft.click();
      const admitted = page.waitForResponse(/ds-vision\/admit/);
      await draft.evaluate(
        (element, bytes) => {
          const clipboardData = new DataTransfer();
          clipboardData.items.add(
            new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }),
          );
          element.dispatchEvent(
            new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
          );
        },
        [...readFileSync(path)],
      );
      await admitted;
    },
    async send(text) {
      await draft.click();
      await draft.fill(text);
      await draft.press("Enter");
    },
    /** What the model said after the chat's nth call. */
    result: (number) => page.getByText(`Result ${number}:`).last().innerText(),
    async openCard() {
      await page.getByRole("button", { name: /^(?:Settings|设置)$/ }).click();
      await page.getByRole("button", { name: /^(?:Plugins|插件)$/ }).click();
      await page.getByRole("tab", { name: "DS-VISION" }).click();
    },
  };
}
