// Layout, on pages of Bulma's components with the truth from the DOM. It was tuned on Bootstrap's,
// and on Bulma pages of other seeds (100 to 111).
// A box counts if its fill, border or shadow shows. Times are in this process, with the text known.
import { layOut } from "../../../bridge/image/layout/lay-out.ts";
import { readText } from "../../../bridge/image/text/read.ts";
import { launchChromium } from "../../chromium.ts";
import { frameworkPage } from "../../pages/layout/pages.ts";
import { renderLayout, scoreLayout } from "../../pages/layout/truth.ts";
import { decode } from "../../pages/render.ts";
import { median, type Row } from "../row.ts";

export default async function* (): AsyncGenerator<Row> {
  const browser = await launchChromium();
  const pages = [];
  try {
    for (let index = 0; index < 20; index++) {
      const page = frameworkPage("bulma", index);
      const { image, truth } = await renderLayout(browser, page);
      const picture = await decode(image);
      const { lines } = await readText(picture);
      const start = performance.now();
      const elements = layOut({ picture, lines, isLossless: true });
      pages.push({
        ms: performance.now() - start,
        dpr: page.dpr,
        ...scoreLayout(truth, elements, page.dpr),
      });
    }
  } finally {
    await browser.close();
  }
  const texts = pages.flatMap((page) => page.texts);
  const boxes = pages.flatMap((page) => page.boxes);
  const share = <Item>(name: string, items: Item[], counts: (item: Item) => unknown): Row => ({
    name: `${name}, of ${items.length}`,
    value: (100 * items.filter(counts).length) / items.length,
    unit: "%",
    target: { atLeast: 90 },
  });
  const isFound = ({ found }: { found?: object }) => found;
  yield share("texts found", texts, isFound);
  yield share("font size within 1 px or 7%", texts.filter(isFound), ({ size }) => size);
  yield share("text colour within 8 levels", texts.filter(isFound), ({ color }) => color);
  yield share("boxes found", boxes, isFound);
  yield share("radius within 2 px", boxes.filter(isFound), ({ radius }) => radius);
  yield share("fill within 8 levels", boxes.filter(isFound), ({ color }) => color);
  for (const dpr of [1, 2]) {
    const value = median(pages.filter((page) => page.dpr === dpr).map(({ ms }) => ms));
    yield { name: `layout beyond reading the text, ${1280 * dpr}×${900 * dpr}`, value, unit: "ms" };
  }
}
