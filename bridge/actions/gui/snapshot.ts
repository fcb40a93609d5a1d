import { hash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { messageOf } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { pageSpace, type CoordinateChain } from "../../evidence/coordinate-chain.ts";
import { roundBox, type Size } from "../../evidence/coordinates.ts";
import type { Job, Result } from "../../jobs/job.ts";
import { runFolder } from "../../store/files.ts";
import { contentChange, viewChange } from "./changes.ts";
import { lookAt, type Look, type Target } from "./look.ts";

export interface Snapshot {
  /** That of the run that took it, so that `map` finds its manifest in the record. */
  id: string;
  look: Look;
  png: Buffer;
  /** False if the page would not hold still for the picture. */
  isSteady: boolean;
}

const maxElements = 400;
const maxText = 2000;

/** Chromium cannot capture a window that it has not painted yet, as just after it opens. */
export async function screenshot(page: Page, triesLeft = 10): Promise<Buffer> {
  try {
    return await page.screenshot({ scale: "device" });
  } catch (error) {
    if (triesLeft === 0 || !messageOf(error).includes("Unable to capture")) throw error;
    await sleep(200);
    return screenshot(page, triesLeft - 1);
  }
}

/** The picture and the elements must be of one moment, so the page is read on both sides of it. */
export async function takeSnapshot(id: string, before: Look, triesLeft = 2): Promise<Snapshot> {
  const png = await screenshot(before.page);
  const look = await lookAt(before.page);
  const isSteady = !viewChange(before, look) && !contentChange(before, look);
  if (!isSteady && triesLeft > 0) return takeSnapshot(id, look, triesLeft - 1);
  return { id, look, png, isSteady };
}

export function findElement({ look }: Snapshot, id: string): Target | undefined {
  return look.items.find((_, index) => elementId(index) === id);
}

const elementId = (index: number) => `e${index + 1}`;

/** From a PNG's header. */
export function sizeOf(png: Buffer): Size {
  return { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
}

export async function describeSnapshot(
  { id, look, png, isSteady }: Snapshot,
  job: Job,
): Promise<Result & { warnings: Warning[] }> {
  const path = join(await runFolder(job.dataDir, job.id), "screenshot.png");
  await writeFile(path, png, { mode: 0o600 });

  const { scrollX, scrollY, devicePixelRatio } = look.view;
  const size = sizeOf(png);
  const whole = { x: 0, y: 0, ...size };
  const coordinate_chain: CoordinateChain = {
    media_id: "media_001",
    source_image: { ...size },
    coordinate_image: { ...size, crop_from_source: whole },
    render: {
      source_rect: whole,
      css_width: size.width / devicePixelRatio,
      css_height: size.height / devicePixelRatio,
      device_pixel_ratio: devicePixelRatio,
    },
    viewport: { x_css: 0, y_css: 0 },
    page: { scroll_x_css: scrollX, scroll_y_css: scrollY },
    target_geometry: { manifest_id: id, space: pageSpace },
  };

  const listed = look.items.slice(0, maxElements);
  const targets = listed.map(({ rect: [left, top, right, bottom] }, index) => ({
    target_id: elementId(index),
    space: pageSpace,
    rect: roundBox([left + scrollX, top + scrollY, right + scrollX, bottom + scrollY], 1),
  }));
  const elements = listed.map(({ role, name, value, options, state }, index) => {
    return { element_id: elementId(index), role, name, value, options, state };
  });

  const warnings: Warning[] = [];
  if (!isSteady) {
    const message = "The page keeps changing, so the picture and the elements may differ a little.";
    warnings.push({ code: "PAGE_CHANGING", message });
  }
  if (listed.length < look.items.length) {
    const message = `${maxElements} of ${look.items.length} elements are listed. Click others by box.`;
    warnings.push({ code: "ELEMENTS_OMITTED", message });
  }
  return {
    snapshot_id: id,
    screenshot: path,
    // By this, `forget` finds the snapshot's record and file.
    sha256: hash("sha256", png),
    coordinate_chain,
    text: look.text.length > maxText ? `${look.text.slice(0, maxText)}…` : look.text,
    elements,
    geometry_manifest: { manifest_id: id, target_count: targets.length, targets },
    warnings,
  };
}
