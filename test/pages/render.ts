import type { Browser } from "playwright-core";
import sharp from "sharp";
import type { PixelBox, Raster } from "../../bridge/image/pixels/raster.ts";
import { layouts } from "./layouts.ts";
import { partsFor } from "./parts.ts";
import { seeded } from "./random.ts";
import { keepEmpty, readTargets } from "./targets.ts";
import { stylesheet } from "./theme.ts";

export interface PageSpec {
  layout: string;
  seed: number;
  dark: boolean;
  language: "en" | "zh";
  /** The viewport in CSS pixels. 1920 by 1080 at a `dpr` of 2 gives a 4K screenshot. */
  width: number;
  height: number;
  dpr: number;
  format: "png" | "jpeg";
}

/** `count` varied pages. The two sets share no layout and no seed. */
export function pageSpecs(set: keyof typeof layouts, count: number): PageSpec[] {
  const names = Object.keys(layouts[set]);
  return Array.from({ length: count }, (_, index) => {
    const seed = index + (set === "tuning" ? 0 : 10_000);
    const random = seeded(-seed - 2);
    return {
      layout: names[index % names.length]!,
      seed,
      dark: random.chance(0.5),
      language: random.chance(0.3) ? "zh" : "en",
      width: random.pick([1100, 1280, 1440]),
      height: 800,
      dpr: random.pick([1, 2]),
      format: random.chance(0.33) ? "jpeg" : "png",
    };
  });
}

export function pageHtml({ layout, seed, dark, language }: PageSpec): string {
  const random = seeded(seed);
  const style = stylesheet(random, dark);
  const body = { ...layouts.tuning, ...layouts.heldOut }[layout]!(partsFor(random, dark, language));
  return `<!doctype html><html lang="${language}"><meta charset="utf-8"><style>${style}</style>${body}`;
}

/** A page's screenshot, as a file's bytes and decoded, with its targets and some empty places. */
export async function renderPage(browser: Browser, spec: PageSpec) {
  const { width, height, dpr, format } = spec;
  const random = seeded(spec.seed);
  const places = Array.from({ length: 40 }, () => {
    const [across, down] = [random.int(24, 160), random.int(16, 60)];
    const [left, top] = [random.int(0, width - across), random.int(0, height - down)];
    return [left, top, left + across, top + down].map((edge) => Math.round(edge * dpr)) as PixelBox;
  });
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: dpr });
  try {
    await page.setContent(pageHtml(spec));
    const quality = format === "jpeg" ? random.int(70, 90) : undefined;
    const image = await page.screenshot({ type: format, quality });
    return {
      image,
      raster: await decode(image),
      targets: await page.evaluate(readTargets),
      emptyPlaces: await page.evaluate(keepEmpty, places),
    };
  } finally {
    await page.close();
  }
}

export async function decode(image: Buffer): Promise<Raster> {
  const { data, info } = await sharp(image)
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
