/** Each value of an entry that is not an object, with the keys that lead to it. */
export function leavesOf(entry: object): [string[], unknown][] {
  return Object.entries(entry).flatMap(([key, value]: [string, unknown]): [string[], unknown][] =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? leavesOf(value).map(([keys, leaf]) => [[key, ...keys], leaf])
      : [[[key], value]],
  );
}
