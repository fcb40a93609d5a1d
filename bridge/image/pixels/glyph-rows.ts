import { contains, grow, heightOf, unionOf, widthOf } from "./box.ts";
import { distance, type Rgb } from "./color.ts";
import type { PixelBox } from "./raster.ts";

/** Marks that belong together. Rules go by `size`, which joining cannot inflate as it does a box. */
interface Group {
  box: PixelBox;
  /** The height of the tallest mark. */
  size: number;
  count: number;
  /** The size of the tallest word in it, if there is one. */
  wordSize: number;
  ground?: Rgb;
}

interface Looks {
  isShape(mark: PixelBox): boolean;
  hasLetters(box: PixelBox): boolean;
  groundOf(box: PixelBox): Rgb;
}

interface Pair {
  small: Group;
  large: Group;
  /** The empty columns between them, and the rows that they share. Either can be negative. */
  gap: number;
  shared: number;
}

/** Joins marks into words, words into rows, and then gives the rows their dots and commas. */
export function joinMarks(marks: PixelBox[], looks: Looks): PixelBox[] {
  const groundOf = (group: Group) => (group.ground ??= looks.groundOf(group.box));
  const inOneRow = (pair: Pair) =>
    areAlike(pair, 1.6) &&
    !outgrowsWords(pair) &&
    (pair.gap < 3 || distance(groundOf(pair.small), groundOf(pair.large)) < 24);
  const inOneWord = (pair: Pair) => areAlike(pair, 0.3);

  const singles = marks.map((box) => ({ box, size: heightOf(box), count: 1, wordSize: 0 }));
  const words = [inOneWord, inOneWord].reduce(join, singles);
  const labels = words.filter(
    ({ box, size }) => size >= 6 && widthOf(box) >= 1.7 * heightOf(box) && looks.hasLetters(box),
  );
  for (const label of labels) label.wordSize = label.size;
  const short = words.filter(
    ({ size, count, box }) => size >= 7 && (count > 1 || widthOf(box) > size),
  );
  const isFrame = ({ box, size, count }: Group) => {
    const holds = (word: Group, share: number) =>
      word.size < share * size && contains(grow(box, -1), word.box);
    if (size < 12 || count > 4) return false;
    return (
      labels.some((label) => holds(label, count === 1 ? 1 : 0.4)) ||
      (widthOf(box) > 2.2 * size &&
        short.some((word) => holds(word, 0.5) && isCentred(word.box, box)))
    );
  };
  const text = words.filter(
    (group) => !isFrame(group) && (group.count > 1 || !looks.isShape(group.box)),
  );
  const passes = [isDot, inOneRow, isFragment, inOneRow, isFragment, inOneRow];
  return passes.reduce(join, text).map(({ box }) => box);
}

const isWord = ({ box, count, size }: Group) =>
  size >= 5 && widthOf(box) >= (count > 2 ? 1.8 : 3) * heightOf(box);

const isCentred = (inner: PixelBox, outer: PixelBox) =>
  heightOf(inner) > 0.24 * heightOf(outer) &&
  Math.abs(inner[1] + inner[3] - outer[1] - outer[3]) < 0.2 * heightOf(outer);

/** Whether joining would make a line much taller than its words. */
function outgrowsWords({ small, large }: Pair): boolean {
  const wordSize = Math.max(small.wordSize, large.wordSize);
  const height = heightOf(unionOf(small.box, large.box));
  const tallest = Math.max(
    ...[small, large].map((group) => (group.wordSize ? heightOf(group.box) : 0)),
  );
  return wordSize > 0 && height > Math.max(tallest, 1.8 * wordSize + 1);
}

/** Side by side and of one size, with at most `reach` heights between them. */
function areAlike({ small, large, gap, shared }: Pair, reach: number): boolean {
  const height = heightOf(unionOf(small.box, large.box));
  const isInside = gap < 0 && contains(grow(large.box, -1), small.box) && !isWord(large);
  return (
    !isInside &&
    large.size <= (gap > 0.3 * small.size && !isWord(large) ? 1.7 : 2.1) * small.size + 1 &&
    shared >= 0.55 * Math.min(heightOf(small.box), heightOf(large.box)) &&
    height <= 1.5 * large.size + 1 &&
    gap <= Math.max(2, reach * Math.min(height, 1.5 * small.size))
  );
}

/** A dot or an accent sits just above its letter. */
function isDot({ small, large, gap, shared }: Pair): boolean {
  const isSmall = Math.max(widthOf(small.box), heightOf(small.box)) <= 0.45 * large.size;
  const isAbove =
    gap < 0 &&
    small.box[1] < large.box[1] &&
    heightOf(unionOf(small.box, large.box)) <= 1.6 * large.size + 1;
  return isSmall && isAbove && -shared <= Math.min(0.3 * large.size, 1.5 * small.size + 1);
}

/** Punctuation, the hole in a letter, or a stroke of a Chinese character. */
function isFragment({ small, large, gap, shared }: Pair): boolean {
  const { size } = large;
  const [width, height] = [widthOf(small.box), heightOf(small.box)];
  const isLevel =
    shared >= -0.1 * size && heightOf(unionOf(small.box, large.box)) <= 1.5 * size + 1;
  if (!isLevel || small.size > 0.7 * size || small.wordSize > 0) return false;
  if (gap < 0 && shared >= 0.7 * height)
    return width <= (isWord(large) ? 3 : 1.2) * size && (isWord(large) || !isWord(small));
  const reach = Math.min((isWord(large) ? 1.7 : 0.9) * size, 8 * (width + height));
  return width <= 1.5 * size && gap <= reach && !(isWord(small) && small.count > 2);
}

function join(groups: Group[], belong: (pair: Pair) => boolean): Group[] {
  const joined: Group[] = [];
  // Groups come top first, so only the last few rows of text are ever open to joining.
  let open: Group[] = [];
  for (let group of groups.toSorted((a, b) => a.box[1] - b.box[1] || a.box[0] - b.box[0])) {
    const top = group.box[1];
    const rest = [];
    for (const other of open) {
      const [a, b] = [group.box, other.box];
      const gap = Math.max(a[0] - b[2], b[0] - a[2]);
      const isNear = gap <= 2.4 * Math.max(group.size, other.size);
      if (isNear && belong(pairOf(group, other, gap))) {
        group = {
          box: unionOf(a, b),
          size: Math.max(group.size, other.size),
          count: group.count + other.count,
          wordSize: Math.max(group.wordSize, other.wordSize),
        };
      } else if (top - b[3] > Math.min(20, 1.5 * other.size + 1)) joined.push(other);
      else rest.push(other);
    }
    open = rest;
    open.push(group);
  }
  return [...joined, ...open];
}

function pairOf(a: Group, b: Group, gap: number): Pair {
  const shared = Math.min(a.box[3], b.box[3]) - Math.max(a.box[1], b.box[1]);
  return a.size < b.size
    ? { small: a, large: b, gap, shared }
    : { small: b, large: a, gap, shared };
}
