import { parts } from "../controls.ts";

/** Returns what gives the text of an error toast that has appeared since this call. */
export function watchToasts(): () => string | undefined {
  const old = new Set(document.querySelectorAll(parts.errorToast));
  return () =>
    [...document.querySelectorAll(parts.errorToast)].find((toast) => !old.has(toast))?.textContent;
}
