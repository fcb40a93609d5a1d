export type Random = ReturnType<typeof seeded>;

/** Repeatable random choices: a Weyl sequence through an integer mixer. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x85ebca6b);
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (least: number, most: number) => least + next() * (most - least);
  const int = (least: number, most: number) => Math.floor(between(least, most + 1));
  return {
    between,
    int,
    chance: (odds: number) => next() < odds,
    pick: <T>(choices: readonly T[]) => choices[int(0, choices.length - 1)]!,
  };
}
