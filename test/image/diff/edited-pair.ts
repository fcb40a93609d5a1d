import type { Browser } from "playwright-core";
import type { PixelBox } from "../../../bridge/image/pixels/raster.ts";
import { seeded } from "../../pages/random.ts";
import { frameworkPage, words, type Framework } from "./pages.ts";

/** An edit as the DOM has it. The box is in the second picture, or for a removal in the first. */
export interface TrueEdit {
  kind: "inserted" | "removed" | "text" | "color" | "moved";
  box: PixelBox;
  before?: string;
  after?: string;
  dx?: number;
  dy?: number;
}

export interface Truth {
  edits: TrueEdit[];
  /** Each element that is no longer where it was, for whatever reason. */
  displaced: { box: PixelBox; dx: number; dy: number }[];
}

/** Screenshots of a page before and after one insertion and up to three other edits. */
export async function editedPair(browser: Browser, framework: Framework, seed: number) {
  const random = seeded(seed);
  const { html, extras } = frameworkPage(framework, random);
  const viewport = { width: random.pick([1100, 1280, 1440]), height: 900 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: random.pick([1, 1, 1, 2]) });
  const fullPage = random.chance(0.6);
  try {
    await page.setContent(html);
    const before = await page.screenshot({ fullPage });
    const dice = Array.from({ length: 64 }, () => random.between(0, 1));
    // tsx names functions through a helper, which the page lacks.
    await page.evaluate("globalThis.__name = (f) => f");
    const truth = await page.evaluate(edit, { extras, words, dice, fullPage });
    return { before, after: await page.screenshot({ fullPage }), truth };
  } finally {
    await page.close();
  }
}

/** Runs in the page. */
function edit({ extras, words, dice, fullPage }): Truth {
  const pick = (choices) => choices[Math.floor(dice.pop() * choices.length)];
  const boxOf = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left, top, right, bottom].map((edge) => edge * devicePixelRatio) as PixelBox;
  };
  const limit = fullPage ? Infinity : (innerHeight - 220) * devicePixelRatio;
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => boxOf(element)[3] < limit);
  const hex = (color) =>
    `#${color
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map((level) => Math.round(level).toString(16).padStart(2, "0"))
      .join("")}`;
  const was = new Map([...document.querySelectorAll("body *")].map((each) => [each, boxOf(each)]));

  const edits = [];
  const isOpaque = (element) => getComputedStyle(element).color.startsWith("rgb(");
  const untouched = (selector, fits = (_) => true) =>
    pick(
      visible(selector)
        .filter(fits)
        .filter((element) =>
          edits.every(
            (other) => !other.element.contains(element) && !element.contains(other.element),
          ),
        ),
    );
  const others = {
    text() {
      const element = untouched("[data-text]");
      const before = element.textContent;
      const after = /\d/.test(before)
        ? before.replace(/\d/, (digit) => String(((+digit + pick([0, 1, 4])) % 9) + 1))
        : before.replace(/\w+$/, (word) => pick(words.filter((other) => other !== word)));
      element.textContent = after;
      return { kind: "text", element, before, after };
    },
    color() {
      const element = untouched("[data-text], [data-box]", isOpaque);
      const property = element.matches("[data-box]") ? "backgroundColor" : "color";
      const before = hex(getComputedStyle(element)[property]);
      const after = pick(["#7a5c69", "#c2410c", "#7c3aed", "#0e7490"]);
      element.style.setProperty(property.replace("C", "-c"), after, "important");
      return { kind: "color", element, before, after };
    },
    moved() {
      const element = untouched("[data-text], [data-box]");
      const side = pick(["left", "left", "top"]);
      Object.assign(element.style, { position: "relative", [side]: `${pick([1, 1, 2, -3, 4])}px` });
      return { kind: "moved", element };
    },
    removed() {
      const element = untouched("[data-text], [data-box]");
      element.style.visibility = "hidden";
      return { kind: "removed", element };
    },
  };
  for (let count = pick([0, 1, 2, 3, 3]); count > 0; count--) {
    edits.push(others[pick(["text", "text", "color", "moved", "removed"])]());
  }
  const slot = pick([...new Set(visible("[data-slot] > *").map((each) => each.parentElement))]);
  const next = pick([...slot.children].filter((child) => boxOf(child)[1] < limit));
  next.insertAdjacentHTML("beforebegin", extras[slot.dataset.slot]);
  edits.push({ kind: "inserted", element: next.previousElementSibling });

  const shiftOf = (element) => {
    const [from, to] = [was.get(element)!, boxOf(element)];
    return { dx: to[0] - from[0], dy: to[1] - from[1] };
  };
  return {
    edits: edits.map(({ element, ...rest }) => ({
      ...rest,
      box: rest.kind === "removed" ? was.get(element) : boxOf(element),
      ...(rest.kind === "moved" && shiftOf(element)),
    })),
    displaced: [...was.keys()]
      .map((element) => ({ box: boxOf(element), ...shiftOf(element) }))
      .filter(({ dx, dy }) => dx || dy),
  };
}
