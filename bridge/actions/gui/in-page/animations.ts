import type { PageWindow } from "../../page/dom.ts";

declare const window: PageWindow;

/** A snapshot of a dialog that is still sliding in would be stale at once. Spinners do not count. */
export async function outlastAnimations(mostMs: number): Promise<void> {
  const deadline = performance.now() + mostMs;
  const isMoving = () =>
    window.document.getAnimations().some(({ playState, effect }) => {
      return playState === "running" && Number.isFinite(effect.getComputedTiming().endTime);
    });
  const pause = () => new Promise((resolve) => setTimeout(resolve, 40));
  // One often sets off the next, a moment after its end.
  while (isMoving() && performance.now() < deadline) {
    await pause();
    if (!isMoving()) await pause();
  }
}
