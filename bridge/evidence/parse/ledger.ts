import { motionWordIn } from "./ledger-motion.ts";

export const atomKinds = ["TEXT", "COLOR", "SHAPE", "OBJECT", "POSITION"] as const;
export const maxAtoms = 20;
export const closingLines = ["coordinate_status=none", "refine_interval=none"];

/** One thing that is visible in one frame. */
export interface Atom {
  kind: (typeof atomKinds)[number];
  value: string;
}

/** What names a frame in a prompt and in a ledger. */
export interface Stamp {
  frame_index: number;
  capture_pts_seconds: number;
}

/** A rule that a ledger breaks, worded so that the model can put it right. */
export class LedgerFault extends Error {}

/** Unlike a manifest's media ids, this is sure to differ from frame to frame. */
export const frameId = ({ frame_index }: Stamp): string => `frame_${frame_index}`;

export function writeStamp({ frame_index, capture_pts_seconds }: Stamp): string {
  return `frame=${frame_index}|pts=${capture_pts_seconds}`;
}

export function writeAtom({ kind, value }: Atom): string {
  return `${kind}=${value.replace(/[\\=;[\]()]/g, "\\$&").replaceAll("\n", "\\n")}`;
}

/** The atoms of each frame, in the order of `frames`. Throws a `LedgerFault` at the first broken rule. */
export function readLedger(text: string, frames: Stamp[]): Atom[][] {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !/^(`{3,}|~{3,}) ?[\w-]*$/.test(line));
  const next = (name: string, read: (line: Cursor) => void) => {
    const line = new Cursor(lines.shift() ?? "", name);
    read(line);
    line.expectEnd();
  };

  const atoms: Atom[][] = [];
  for (const frame of frames) {
    next(`the line for frame ${frame.frame_index}`, (line) => {
      readStamp(line, frame, "|");
      line.expect("|atoms=[");
      atoms.push(readAtoms(line));
      line.expect("]");
    });
  }
  next("the endpoint line", (line) => {
    line.expect("endpoint=[A(");
    readEndpoint(line, frames[0]!, atoms[0]!);
    line.expect(")|B(");
    readEndpoint(line, frames.at(-1)!, atoms.at(-1)!);
    line.expect(")|unobserved_interval=unknown]");
  });
  for (const closing of closingLines) next("a closing line", (line) => line.expect(closing));
  if (lines.length > 0) throw new LedgerFault("nothing may follow the refine_interval line");
  return atoms;
}

/** One atom on its own, as a third look corrects it. Undefined if it breaks a rule. */
export function readAtom(text: string): Atom | undefined {
  try {
    const line = new Cursor(text, "the atom");
    const atom = nextAtom(line);
    line.expectEnd();
    return atom;
  } catch (error) {
    if (error instanceof LedgerFault) return undefined;
    throw error;
  }
}

function readStamp(line: Cursor, frame: Stamp, separator: string): void {
  const fields = [
    ["frame=", frame.frame_index],
    [`${separator}pts=`, frame.capture_pts_seconds],
  ] as const;
  for (const [key, wanted] of fields) {
    line.expect(key);
    // As numbers, because 1.50 is still 1.5.
    const given = line.take(/-?\d+(\.\d+)?(e-?\d+)?/y);
    if (!given || Number(given) !== wanted)
      line.fail(`must have ${key.replace(separator, "")}${wanted}`);
  }
}

function readEndpoint(line: Cursor, frame: Stamp, atoms: Atom[]): void {
  readStamp(line, frame, ",");
  line.expect(",atoms=");
  const bracketed = line.take(/\[/y);
  const written = (list: Atom[]) => list.map(writeAtom).sort().join(";");
  if (written(readAtoms(line)) !== written(atoms))
    line.fail(`must repeat the atoms of frame ${frame.frame_index} exactly`);
  if (bracketed) line.expect("]");
}

function readAtoms(line: Cursor): Atom[] {
  const atoms = [nextAtom(line)];
  while (line.take(/; */y)) {
    if (atoms.push(nextAtom(line)) > maxAtoms) line.fail(`has more than ${maxAtoms} atoms`);
  }
  return atoms;
}

function nextAtom(line: Cursor): Atom {
  const name = line.take(/[A-Z]+=/y);
  const kind = atomKinds.find((known) => `${known}=` === name);
  if (!kind)
    return line.fail(`needs atoms that each begin with one of ${atomKinds.join(", ")} and "="`);

  let value = "";
  for (let part; (part = line.take(/[^\\=;[\]()]+|\\[\\=;[\]()n]/y));) {
    value += part === "\\n" ? "\n" : part.replace(/^\\/, "");
  }
  const stray = line.take(/[\\=[(]/y);
  if (stray) line.fail(`has a "${stray}" in a value with no backslash before it`);
  if (kind === "TEXT") return { kind, value };

  if (value.trim() === "") line.fail(`has an empty ${kind} atom`);
  const word = motionWordIn(value);
  if (word)
    line.fail(`says "${word}" in ${kind}, but a still frame shows no motion, change or cause`);
  return { kind, value: value.trim() };
}

/** A place in one line. Values may hold commas and bars, so a line cannot simply be split. */
class Cursor {
  private at = 0;
  private readonly text: string;
  private readonly name: string;

  constructor(text: string, name: string) {
    this.text = text;
    this.name = name;
  }

  /** Moves past what a sticky pattern matches here, and returns it. */
  take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const [match = ""] = pattern.exec(this.text) ?? [];
    this.at += match.length;
    return match;
  }

  expect(literal: string): void {
    if (this.text === "") this.fail("is missing");
    if (!this.text.startsWith(literal, this.at))
      this.fail(`must have "${literal}" at character ${this.at + 1}`);
    this.at += literal.length;
  }

  expectEnd(): void {
    if (this.at < this.text.length) this.fail(`must end after character ${this.at}`);
  }

  fail(problem: string): never {
    throw new LedgerFault(`${this.name} ${problem}`);
  }
}
