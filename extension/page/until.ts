import { trafficEvent } from "./wire/endpoints.ts";

/**
 * Waits for `check` to give something truthy, looking again whenever the page or its traffic
 * changes. Gives undefined after `ms`. A hidden page's timers run late, so no step that succeeds
 * may depend on one.
 */
export function until<Value>(
  check: () => Value | false | null | undefined,
  ms: number,
  signal: AbortSignal,
): Promise<Value | undefined> {
  const { promise, resolve, reject } = Promise.withResolvers<Value | undefined>();
  const over = new AbortController();
  const look = (isLast = false) => {
    if (over.signal.aborted) return;
    try {
      signal.throwIfAborted();
      const value = check() || undefined;
      if (value === undefined && !isLast) return;
      resolve(value);
    } catch (error) {
      reject(error);
    }
    over.abort();
  };
  const lookAgain = () => look();

  const observer = new MutationObserver(lookAgain);
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  const timer = ms === Infinity ? undefined : setTimeout(look, ms, true);
  over.signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(timer);
  });
  signal.addEventListener("abort", lookAgain, over);
  document.addEventListener(trafficEvent, lookAgain, over);
  navigation.addEventListener("currententrychange", lookAgain, over);
  look();
  return promise;
}
