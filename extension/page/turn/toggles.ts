// DeepThink and Search are the user's own settings, which the site saves for every tab.
import { VisionError } from "../../../shared/errors.ts";
import { blame } from "../calibration/drop.ts";
import { parts } from "../controls.ts";
import { find, findOpener } from "../find.ts";
import { memory, recall, remember } from "../memory.ts";
import { emphasisOf, stateOf } from "../signs.ts";
import { until } from "../until.ts";
import { closeMenu, reveal } from "./menu.ts";

const switchMs = 2000;
const toggles = ["deep_think", "search"] as const;
export type Toggle = (typeof toggles)[number];

/** How each toggle looked when we last saw it. */
const seen = new Map<Toggle, string>();
let flipping = 0;
/** Clicks on the toggles take turns. */
let lastChange: Promise<unknown> = Promise.resolve();

export const isOn = (name: Toggle): boolean | undefined => stateOf(find(name));

function lookOf(name: Toggle): string | undefined {
  const element = find(name);
  return element && String(stateOf(element) ?? element.className);
}

/** Returns whether someone else has changed a toggle. What they chose is what is owed back. */
export function noticeToggles(): boolean {
  const changed = toggles.filter((name) => {
    const [before, look] = [seen.get(name), lookOf(name)];
    if (look !== undefined) seen.set(name, look);
    return flipping === 0 && before !== undefined && look !== undefined && look !== before;
  });
  for (const name of changed) {
    const chosen = isOn(name);
    void inTurn(async () => {
      const { [name]: _owed, ...rest } = memory.toggles;
      if (Object.keys(memory.toggles).length === 0) return;
      await remember({ toggles: chosen === undefined ? rest : { ...rest, [name]: chosen } });
    });
  }
  return changed.length > 0;
}

function inTurn<Value>(change: () => Promise<Value>): Promise<Value> {
  const changed = lastChange.then(recall).then(change);
  lastChange = changed.catch(() => undefined);
  return changed;
}

/** Switches DeepThink on, or Search off, and notes how the user had it. */
export async function setForTurn(name: Toggle, signal: AbortSignal): Promise<void> {
  const isThere = () => find(name) ?? findOpener(name);
  if (name === "search" && (!isThere() || find(name)?.matches(parts.disabled))) return;
  if (!(await until(isThere, switchMs, signal)))
    throw new VisionError("DEEP_THINK_CONTROL_NOT_FOUND", "The page has no DeepThink toggle.");

  noticeToggles();
  const note = (was: boolean) => void remember({ toggles: { [name]: was, ...memory.toggles } });
  if (await inTurn(() => set(name, name === "deep_think", signal, note))) return;
  throw blame(
    name,
    name === "search"
      ? new VisionError("SEARCH_NOT_VERIFIED_DISABLED", "Search could not be switched off.")
      : new VisionError("DEEP_THINK_NOT_VERIFIED_ENABLED", "DeepThink could not be switched on."),
  );
}

/** Returns the toggles that it could not set. */
async function setAsUsers(): Promise<typeof memory.toggles> {
  const left = { ...memory.toggles };
  for (const name of toggles) {
    const wanted = left[name];
    if (wanted === undefined || (await set(name, wanted, new AbortController().signal)))
      delete left[name];
  }
  return left;
}

/** For a page that has loaded while a turn had the toggles, or after one that was cut off. */
export const showUsersToggles = (): Promise<unknown> => inTurn(setAsUsers);

export async function restoreToggles(): Promise<void> {
  // A click of the user's that ended the turn has yet to reach the page.
  await recall();
  noticeToggles();
  await inTurn(async () => remember({ toggles: await setAsUsers() }));
}

/** Returns whether the toggle is now as wanted. `onRead` learns how it was. */
async function set(
  name: Toggle,
  wanted: boolean,
  signal: AbortSignal,
  onRead?: (was: boolean) => void,
): Promise<boolean> {
  flipping++;
  try {
    const before = await reveal(name, signal);
    if (!before) return false;
    const [state, emphasis] = [stateOf(before), emphasisOf(before)];
    if (state !== undefined) onRead?.(state);
    if (state === wanted) return true;
    const after = await flip(name, signal);
    if (!after) return false;
    const isNowOn = stateOf(after) ?? emphasisOf(after) > emphasis;
    if (state === undefined) onRead?.(!isNowOn);
    return isNowOn === wanted || (await flip(name, signal)) !== undefined;
  } finally {
    await closeMenu(name, new AbortController().signal);
    noticeToggles();
    flipping--;
  }
}

/** The toggle, if a click has changed it. A menu may close at the click. */
export async function flip(name: Toggle, signal: AbortSignal): Promise<HTMLElement | undefined> {
  const before = (await reveal(name, signal)) && lookOf(name);
  signal.throwIfAborted();
  find(name)?.click();
  // Once clicked it is followed to the end, or we would not know what to put back.
  const { signal: never } = new AbortController();
  await until(() => lookOf(name) !== before, switchMs, never);
  const after = await reveal(name, never);
  return lookOf(name) === before ? undefined : after;
}
