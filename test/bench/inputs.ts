import { randomBytes, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { launchChromium } from "../chromium.ts";
import { seeded } from "../pages/random.ts";
import { pageHtml, pageSpecs } from "../pages/render.ts";
import { shownLines } from "../pages/text/truth.ts";
import { wordingFor } from "../pages/text/wording.ts";

/** Where `block` is, as fractions of a screenshot. */
export const blockBox = [0.5, 0.5, 0.6, 0.56];
export const block = `<div style="position:fixed;left:50%;top:50%;width:10%;height:6%;border-radius:12px;background:#e11d48"></div>`;

/**
 * Makes files in `folder`. Each page has a seed of its own, past those that tests use, so that
 * nothing was tuned on it and no cache knows it.
 */
export async function startInputs(folder: string) {
  const browser = await launchChromium();
  const tabs = {};
  for (const [size, deviceScaleFactor] of Object.entries({ "1080p": 1, "4K": 2 })) {
    const viewport = { width: 1920, height: 1080 };
    tabs[size] = await browser.newPage({ viewport, deviceScaleFactor });
  }
  const specs = pageSpecs("heldOut", 1000).slice(500);

  /** Readers ignore what follows a file's end, and it gives the file another hash. */
  function save(bytes: Buffer, extension = "png") {
    const path = join(folder, `${randomUUID()}.${extension}`);
    writeFileSync(path, Buffer.concat([bytes, Buffer.from(randomBytes(8).toString("hex"))]));
    return path;
  }

  function prose(lines: number) {
    const wording = wordingFor(seeded(specs.pop()!.seed), "en", 1);
    const text = Array.from({ length: lines }, () => `<p>${wording.sentence()}</p>`).join("");
    return `<body style="font:18px Arial;margin:40px">${text}`;
  }

  return {
    save,
    prose,
    page: () => pageHtml(specs.pop()!),
    /** A screenshot, and the lines of text in it. */
    async shoot(html: string, size = "1080p") {
      await tabs[size].setContent(html);
      const lines = await tabs[size].evaluate(shownLines);
      return { path: save(await tabs[size].screenshot()), lines: lines.map(({ text }) => text) };
    },
    /** Page n is headed "Chapter n". */
    async pdf(pages: number) {
      const text = prose(12);
      const chapter = (_, n) => `<h1 style="break-before:page">Chapter ${n + 1}</h1>${text}`;
      await tabs["1080p"].setContent(Array.from({ length: pages }, chapter).join(""));
      return save(await tabs["1080p"].pdf(), "pdf");
    },
    async photos(count: number) {
      const noise = { type: "gaussian", mean: 128, sigma: 30 } as const;
      const create = { width: 1344, height: 1008, channels: 3, background: "grey", noise } as const;
      const grain = await sharp({ create }).png().toBuffer();
      const photo = await sharp(grain).resize(4032, 3024).jpeg({ quality: 92 }).toBuffer();
      return Array.from({ length: count }, () => save(photo, "jpg"));
    },
    close: () => browser.close(),
  };
}
