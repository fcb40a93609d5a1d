import { setTimeout as sleep } from "node:timers/promises";
import type { Frame, Page, PageScreenshotOptions } from "playwright-core";
import { messageOf } from "../../../shared/errors.ts";
import type { Size } from "../../evidence/coordinates.ts";
import type { PageElement } from "./dom.ts";
import { inTime } from "./loading.ts";
import { secretFields } from "./secrets.ts";

// Playwright would fail on a font that never arrives. We have waited for fonts before, with a limit.
process.env.PW_TEST_SCREENSHOT_NO_FONTS_READY = "1";

/** A PNG in which secret fields show dots, and how many of them the page itself would have shown. */
export async function screenshot(page: Page, options: PageScreenshotOptions = {}) {
  const masks = await inTime(Promise.all(loadedFrames(page).map(maskFrame)));
  try {
    const masked = masks.reduce((sum, mask) => sum + (mask?.count ?? 0), 0);
    return { png: await paint(page, options), masked };
  } finally {
    await inTime(Promise.all(masks.map(async (mask) => mask?.lift())));
  }
}

/** A frame that has not begun to load has no page to ask. */
export const loadedFrames = (page: Page): Frame[] => page.frames().filter((frame) => frame.url());

async function maskFrame(frame: Frame) {
  try {
    const fields = await frame.evaluateHandle(secretFields);
    const mask = await fields.evaluateHandle(maskFields);
    const lift = async () => {
      await mask.evaluate((made) => made.lift()).catch(() => {});
      await Promise.all([mask.dispose(), fields.dispose()]);
    };
    return { count: await mask.evaluate(({ count }) => count), lift };
  } catch (error) {
    if (frame.isDetached()) return undefined;
    throw error;
  }
}

/** Runs in the page. */
function maskFields(fields: PageElement[]) {
  const property = "-webkit-text-security";
  const readable = fields.filter(
    (field) => (field.value ?? field.innerText) && !field.matches("[type=password]"),
  );
  const before = readable.map(({ style }) => ({ style, value: style.getPropertyValue(property) }));
  for (const { style } of before) style.setProperty(property, "disc", "important");
  return {
    count: readable.length,
    lift: () => before.forEach(({ style, value }) => style.setProperty(property, value)),
  };
}

/** Chromium cannot capture a window that it has not painted yet, as just after it opens. */
async function paint(page: Page, options: PageScreenshotOptions, triesLeft = 10): Promise<Buffer> {
  try {
    return await page.screenshot({ scale: "device", timeout: 30_000, ...options });
  } catch (error) {
    if (triesLeft === 0 || !messageOf(error).includes("Unable to capture")) throw error;
    await sleep(200);
    return paint(page, options, triesLeft - 1);
  }
}

/** From a PNG's header. */
export function sizeOf(png: Buffer): Size {
  return { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
}
