import { VisionError } from "../../shared/errors.ts";
import { parts, paths } from "./controls.ts";
import { findComposer } from "./find.ts";
import { isShown } from "./signs.ts";
import { mutedUntil, noticeCode } from "./texts.ts";
import { until } from "./until.ts";
import { heardStop } from "./wire/account.ts";
import { siteError } from "./wire/site-errors.ts";

/** How long the page's script may take to draw the chat, once the page has loaded. */
const drawMs = 8000;
const loadMs = 30_000;

let firstDrawn: number | undefined;

const shown = (selector: string) => [...document.querySelectorAll(selector)].filter(isShown);

/** What the page puts in the way that only the user, or time, can remove. */
export function findGate(): VisionError | undefined {
  const hasWidget = shown(parts.humanCheckWidget).some(
    ({ clientWidth, clientHeight }) => clientWidth > 9 && clientHeight > 9,
  );
  if (hasWidget || shown(parts.humanCheckOverlay).length > 0) {
    return new VisionError("HUMAN_CHECK_REQUIRED", "The site is showing a human check.");
  }
  if (
    paths.signIn.test(location.pathname) ||
    (shown(parts.signInForm).length > 0 && !findComposer())
  ) {
    return new VisionError(
      "LOGIN_OR_COMPOSER_NOT_VERIFIED",
      "The window is not signed in to DeepSeek.",
    );
  }
  if (paths.banned.test(location.pathname))
    return siteError("ACCOUNT_MUTED", "this account is suspended");

  const alert = shown(parts.alert).find((element) => !element.closest(parts.row))?.textContent;
  if (alert) {
    const said = noticeCode(alert);
    // In a language that we cannot read, a dated banner in the composer's place is a mute.
    const code = findComposer()
      ? said === "ACCOUNT_MUTED" && said
      : (said ?? (/\d:\d\d/.test(alert) && "ACCOUNT_MUTED"));
    if (code === "ACCOUNT_MUTED" || code === "QUOTA_EXHAUSTED")
      return siteError(code, alert, false, mutedUntil(alert));
  }

  // A script could click behind a dialog, but the user could not. A cookie notice blocks nothing.
  const dialog = shown(parts.dialog).find(({ textContent }) => !/cookie/i.test(textContent));
  // The site announces a spent quota in a dialog, in words of the server's choosing.
  if (dialog && heardStop.code) return siteError(heardStop.code, dialog.textContent);
  if (dialog) {
    return new VisionError("HUMAN_CHECK_REQUIRED", "The site is showing a dialog.", {
      manual_action: "Have the user read and close the dialog in the DS-VISION browser window.",
    });
  }
  return undefined;
}

export function throwIfGated(): void {
  const gate = findGate();
  if (gate) throw gate;
}

/** Like `until`, but a gate that appears meanwhile ends the wait with its error. */
export const untilOrGate: typeof until = (check, ms, signal) =>
  until(
    () => {
      throwIfGated();
      return check();
    },
    ms,
    signal,
  );

export function noteDrawn(): void {
  if (findComposer()) firstDrawn ??= performance.now();
}

/** When the message field was first seen, by `performance.now()`. */
export const drawnAt = (): number => firstDrawn ?? performance.now();

/** Waits until the page has drawn either the chat or a gate. */
export async function whenDrawn(signal: AbortSignal): Promise<void> {
  const isDrawn = () => findComposer() ?? findGate();
  while (document.readyState !== "complete" && performance.now() < loadMs)
    if (await until(isDrawn, 500, signal)) return;
  const [load] = performance.getEntriesByType("navigation");
  await until(isDrawn, Math.max(drawMs + (load?.duration ?? 0) - performance.now(), 1000), signal);
}

export function requireComposer(): HTMLElement {
  throwIfGated();
  const composer = findComposer();
  if (composer) return composer;
  throw new VisionError("COMPOSER_NOT_FOUND", "The page has no message field.");
}
