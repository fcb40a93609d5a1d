import { VisionError } from "../../../shared/errors.ts";
import { removeOwnChips } from "../chips.ts";
import { hasNewText } from "../field.ts";
import { hasUserActed, taken } from "../occupancy.ts";
import { until } from "../until.ts";
import { user, userEvents } from "../user.ts";
import { returnField } from "./draft.ts";

/**
 * Guards a turn up to its click on Send. The moment the user acts, or the browser freezes the page,
 * the prompt and the images are taken out and `signal` ends the turn.
 */
export function guardTurn(cancelled: AbortSignal) {
  const [ended, released] = [new AbortController(), new AbortController()];
  const watching = { signal: AbortSignal.any([cancelled, ended.signal, released.signal]) };
  const { pathname } = location;

  function withdraw(reason: VisionError): void {
    returnField();
    void removeOwnChips(new AbortController().signal);
    ended.abort(reason);
  }
  function check(): void {
    if (!hasUserActed() && !hasNewText() && location.pathname === pathname) return;
    user.hasTaken = true;
    withdraw(taken());
  }
  // The job goes on in another tab, so this one must not send when it wakes.
  const onFreeze = () =>
    withdraw(new VisionError("BROWSER_DISCONNECTED", "The browser put the work tab to sleep."));

  userEvents.addEventListener("act", check, watching);
  document.addEventListener("freeze", onFreeze, watching);
  until(check, Infinity, watching.signal).catch(() => undefined);

  const signal = AbortSignal.any([cancelled, ended.signal]);
  return {
    signal,
    /** Throws unless the page is still as the turn made it. */
    release(): void {
      check();
      signal.throwIfAborted();
      released.abort();
    },
  };
}
