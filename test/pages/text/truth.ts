import type { Browser } from "playwright-core";
import type { PixelBox } from "../../../bridge/image/pixels/raster.ts";

export interface TrueLine {
  text: string;
  box: PixelBox;
  /** The spaces before it, in preformatted text. */
  indent: number;
  fontPx: number;
  color: string;
}

/** Runs in the page: each whole line that it shows, a block at a time. */
export function shownLines(): TrueLine[] {
  const lines: (TrueLine & { block: Element })[] = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  let indent = 0;
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    let block = node.parentElement!;
    if (!block.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const { fontSize, color, textTransform } = getComputedStyle(block);
    while (getComputedStyle(block).display === "inline") block = block.parentElement!;
    for (let at = 0; at < node.length; at++) {
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      const { left, top, right, bottom, width } = range.getBoundingClientRect();
      const last = lines.at(-1);
      const goesOn = last?.block === block && (top + bottom) / 2 < last.box[3];
      const character =
        textTransform === "uppercase" ? node.data[at]!.toUpperCase() : node.data[at]!;
      if (width === 0) continue;
      if (goesOn) last.text += character;
      else if (character === " " && block.closest("pre")) indent++;
      if (/\s/.test(character)) continue;
      if (goesOn) last.box[2] = right;
      else {
        const fontPx = Number.parseFloat(fontSize) * devicePixelRatio;
        lines.push({
          text: character,
          box: [left, top, right, bottom],
          indent,
          fontPx,
          color,
          block,
        });
        indent = 0;
      }
    }
  }
  return lines
    .filter(({ box }) => box[2] <= innerWidth && box[3] <= innerHeight)
    .map(({ text, box, indent, fontPx, color }) => ({
      indent,
      text: text.replace(/\s+/g, " ").trim(),
      box: box.map((edge) => edge * devicePixelRatio) as PixelBox,
      fontPx,
      color,
    }));
}

interface Shot {
  html: string;
  dpr?: number;
  quality?: number;
  viewport?: { width: number; height: number };
}

export async function renderText(browser: Browser, shot: Shot) {
  const { html, dpr = 1, quality, viewport = { width: 1200, height: 760 } } = shot;
  const page = await browser.newPage({ viewport, deviceScaleFactor: dpr });
  try {
    await page.setContent(html);
    await page.evaluate("document.fonts.ready");
    const image = await page.screenshot({ type: quality ? "jpeg" : "png", quality });
    return { image, truth: await page.evaluate(shownLines) };
  } finally {
    await page.close();
  }
}
