/**
 * One measured figure. A suite in `suites/` default-exports an async generator of these.
 * `target` bounds value / floor where there is a floor, and otherwise the value.
 */
export interface Row {
  name: string;
  value: number;
  unit: string;
  floor?: { name: string; value: number };
  target?: { atMost: number } | { atLeast: number };
  peakMb?: number;
}

export interface Failure {
  name: string;
  failure: string;
}

/** A case that fails is reported in its place, and the suite goes on. */
export function attempt(name: string, measure: () => Promise<Omit<Row, "name">>) {
  return measure().then(
    (row): Row => ({ name, ...row }),
    (error): Failure => ({ name, failure: String(error) }),
  );
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

/** The median wall time of `work`, in milliseconds. */
export async function time(repeats: number, work: (repeat: number) => unknown): Promise<number> {
  const times = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const start = performance.now();
    await work(repeat);
    times.push(performance.now() - start);
  }
  return median(times);
}
