// A PDF that Chromium prints from a generated page, and a small SVG, are measured through a real MCP
// client. The floor is the same measurement on a PNG of that page. Each is a new file, so nothing
// is cached; the first call also starts the renderer.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../../chromium.ts";
import { connectClient } from "../../e2e/rig.ts";
import { pageHtml, pageSpecs } from "../../pages/render.ts";
import { time, type Row } from "../row.ts";

export default async function* (): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1224, height: 1584 } });
  await page.setContent(pageHtml(pageSpecs("heldOut", 1)[0]));
  const files = {
    png: await page.screenshot(),
    pdf: await page.pdf({ printBackground: true, pageRanges: "1" }),
    svg: Buffer.from(
      '<svg xmlns="http://www.w3.org/2000/svg" width="1224" height="1584"><circle r="600"/></svg>',
    ),
  };
  await browser.close();

  const { client, call } = await connectClient(folder, folder);
  let count = 0;
  async function measure(kind: keyof typeof files) {
    const path = join(folder, `${++count}.${kind}`);
    writeFileSync(path, Buffer.concat([files[kind], Buffer.alloc(count, "\n")]));
    const result = await call({
      action: "measure",
      operation: "color",
      inputs: [path],
      options: { grid: "2x2" },
    });
    if (!result.grid) throw new Error(JSON.stringify(result));
  }
  try {
    const floor = { name: "a PNG of the page", value: await time(7, () => measure("png")) };
    for (const kind of ["pdf", "svg"] as const) {
      for (const [which, repeats] of [
        ["first", 1],
        ["later", 7],
      ] as const) {
        const value = await time(repeats, () => measure(kind));
        yield { name: `measure color, ${which} ${kind.toUpperCase()}`, value, unit: "ms", floor };
      }
    }
  } finally {
    await client.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
