// The attachments in the message box, and which of them are ours.
import { parts } from "./controls.ts";
import { composerBox } from "./find.ts";
import { until } from "./until.ts";

/** In the name of each file that we attach, and of none of the user's. */
const mark = crypto.randomUUID().slice(0, 6);
const own = new WeakSet<Element>();
/** How many of the files being attached have no chip yet. */
let awaited = 0;

/** The site goes by a file's extension. The caller's own file names never reach it. */
export function asFile(bytes: BlobPart[], type: string, index: number): File {
  return new File(bytes, `picture-${index + 1}-${mark}.${type.replace("image/", "")}`, { type });
}

export function inBox(selector: string): Element[] {
  return [...(composerBox()?.querySelectorAll(selector) ?? [])].filter(
    (element) => !element.closest(parts.row),
  );
}

export function expectChips(count: number): void {
  awaited = count;
}

/** A chip may lose its picture, and with it its name, so ours are remembered once they are seen. */
function chips(): Element[] {
  const all = [...parts.chips, `img[src^="blob:"], img[alt*="${mark}"]`]
    .map(inBox)
    .reduce((most, next) => (next.length > most.length ? next : most));
  for (const chip of all.filter((each) => !own.has(each))) {
    const name = (chip instanceof HTMLImageElement ? chip : chip.querySelector("img"))?.alt;
    if (!(name || chip.textContent).includes(mark) && (name || awaited <= 0)) continue;
    own.add(chip);
    awaited--;
  }
  return all;
}

export const ownChips = (): Element[] => chips().filter((chip) => own.has(chip));
export const hasUsersChips = (): boolean => chips().some((chip) => !own.has(chip));

const removeButton = (chip: Element) =>
  (chip.closest(parts.chipFrame) ?? chip).querySelector<HTMLElement>(parts.removeChip);

/** The first round of clicks is made at once, so it comes before an event of the user's. */
export async function removeOwnChips(signal: AbortSignal): Promise<void> {
  for (let count = ownChips().length; count > 0; count = ownChips().length) {
    expectChips(0);
    const buttons = ownChips().flatMap((chip) => removeButton(chip) ?? []);
    for (const button of buttons.toReversed()) button.click();
    if (buttons.length === 0 || !(await until(() => ownChips().length < count, 1000, signal)))
      break;
  }
}
