import fc from "fast-check";
import { expect, test } from "vitest";
import { anyCase, card, inners, list, script, shifts } from "./tricky-pages.ts";
import { codesOf, named, useBrowser } from "./use-browser.ts";

const { site, gui, show } = await useBrowser();
// In the corner, the pointer hovers over nothing on the next page.
const corner = [990, 990, 999, 999];
const showTricky = (body) => show(`<body>${script}${body}`, { width: 320, height: 400 });
const heard = () => site.run("document.title");
const whole = (name) => `mousedown:${name} click:${name}`;

test("a click on a card presses the card, whatever kind of control is in its middle", async () => {
  const kinds = Object.keys(inners);
  const cards = kinds.map((inner, at) => card({ inner, arrival: "at once", height: 36 }, `c${at}`));
  let result = await showTricky(cards.join(""));
  for (const at of kinds.keys()) result = await gui("click", named(result, `c${at}`));
  expect(await heard()).toBe(kinds.map((_, at) => whole(`c${at}`)).join(" "));
});

test("a row whose button appears on hover is clicked beside it, and hover lists the button", async () => {
  const first = await showTricky(card({ inner: "open shadow", arrival: "on entering" }, "Row"));
  const hovered = await gui("hover", named(first, "Row"));
  const clicked = await gui("click", named(hovered, "Delete"));
  expect(clicked.title).toBe(whole("Delete in Row"));
  await gui("hover", { snapshot_id: clicked.snapshot_id, box: corner });
  const again = await showTricky(card({ inner: "button", arrival: "by :hover" }, "Row"));
  expect((await gui("click", named(again, "Row"))).title).toBe(whole("Row"));
});

test("a tree's folder is clicked on its own line, and a key never goes to another control", async () => {
  const file = "<li role=treeitem tabindex=-1>File</li>";
  const tree =
    await showTricky(`<ul role=tree><li role=treeitem id=folder>Folder<ul role=group>${file.repeat(12)}</ul></ul>
    <button autofocus id=other>Other</button><script>wire(folder, "Folder"); wire(other, "Other");
    for (const file of folder.querySelectorAll("li")) wire(file, "File")</script>`);
  const { error } = await gui("keypress", { ...named(tree, "Folder"), key: "Enter" });
  expect(error.message).toContain("takes no focus");
  expect((await gui("click", named(await gui("snapshot"), "Folder"))).title).toBe(whole("Folder"));
});

test("a control that comes under the pointer during the press hears nothing", async () => {
  const page = await showTricky(card({ inner: "button", arrival: "during the press" }, "Row"));
  const result = await gui("click", named(page, "Row"));
  expect([result.performed, codesOf(result)]).toEqual([false, ["CLICK_INTERRUPTED"]]);
  expect(await heard()).toBe("mousedown:Row");
});

test.each(Object.keys(shifts))(
  "with live_page and %s, Bob's button never removes Ann",
  async (shift) => {
    const page = await showTricky(list({ form: "cards", shift }));
    await site.run("shift()");
    const { error } = await gui("click", { ...named(page, "Remove", 1), live_page: true });
    expect([error.code, await heard()]).toEqual(["GUI_STALE_SNAPSHOT", ""]);

    const next = await gui("snapshot");
    await site.run(`list.firstChild.querySelector("i").innerText = "absent"`);
    const { title } = await gui("click", { ...named(next, "Remove", 2), live_page: true });
    expect(title).toBe(whole("Bob"));
  },
);

test("a box is not clicked if the pointer's arrival brings out a button there", async () => {
  const { snapshot_id } = await showTricky(card({ inner: "button", arrival: "by :hover" }, "Row"));
  const { error } = await gui("click", { snapshot_id, box: [400, 65, 460, 85] });
  expect([error.code, await heard()]).toEqual(["GUI_STALE_SNAPSHOT", ""]);
});

// For a longer search: CLICK_RUNS=300 CLICK_SEED=7 npx vitest run clicks -t generated
const numRuns = Number(process.env.CLICK_RUNS ?? 12);
const seed = Number(process.env.CLICK_SEED ?? 1);

test(
  "on generated pages, nothing is pressed but the element named",
  { timeout: numRuns * 10_000 },
  async () => {
    let clicks = 0;
    const property = fc.asyncProperty(
      anyCase,
      fc.boolean(),
      async ({ body, aim, hears }, live_page) => {
        const { performed } = await gui("click", {
          ...named(await showTricky(body), ...aim),
          live_page,
        });
        const allowed = performed ? [whole(hears)] : ["", `mousedown:${hears}`];
        expect(allowed).toContain(await heard());
        if (performed) clicks++;
      },
    );
    await fc.assert(property, { seed, numRuns, endOnFailure: true });
    // Refusing everything would pass too.
    expect(clicks).toBeGreaterThanOrEqual(numRuns / 3);
  },
);
