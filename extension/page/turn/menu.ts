import type { ControlName } from "../controls.ts";
import { find, findOpener } from "../find.ts";
import { isShown } from "../signs.ts";
import { until } from "../until.ts";

const menuMs = 1000;

/** Some menus open as the button goes down, and ignore the click. */
export async function press(button: HTMLElement, isDone: () => unknown, signal: AbortSignal) {
  button.click();
  if (await until(isDone, menuMs, signal)) return;
  button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType: "mouse" }));
  await until(isDone, menuMs, signal);
}

function shown(name: ControlName): HTMLElement | undefined {
  const element = find(name);
  return element && isShown(element) ? element : undefined;
}

/** The control, after opening its menu if the user has said that it is in one. */
export async function reveal(name: ControlName, signal: AbortSignal) {
  const opener = findOpener(name);
  if (opener && !shown(name)) await press(opener, () => find(name), signal);
  return find(name);
}

export async function closeMenu(name: ControlName, signal: AbortSignal): Promise<void> {
  const opener = findOpener(name);
  if (opener && shown(name)) await press(opener, () => !shown(name), signal);
}
