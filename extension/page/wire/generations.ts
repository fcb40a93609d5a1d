import { watchTraffic } from "./traffic.ts";

/** Tells how many answers this page is receiving, whoever asked for them, whenever that changes. */
export function watchGenerations(onChange: (count: number) => void): void {
  let count = 0;
  watchTraffic((kind) => {
    if (kind !== "completion" && kind !== "resume") return undefined;
    onChange(++count);
    return { end: () => onChange(--count) };
  });
}
