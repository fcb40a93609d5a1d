/** A quotation within a text, with its marks. `end` is exclusive. */
export interface Quotation {
  start: number;
  end: number;
}

const closers: Record<string, string> = {
  '"': '"',
  "＂": "＂",
  "`": "`",
  "'": "'",
  "“": "”",
  "‘": "’",
  "「": "」",
  "『": "』",
  "《": "》",
  "«": "»",
};

const isWordy = (character = "") => /[a-z\d]/i.test(character);

/** The outermost closed quotations. An apostrophe or an inch mark opens none. */
export function quotationsIn(text: string): Quotation[] {
  const found: Quotation[] = [];
  const unclosed = new Set<string>(); // Looking for a missing mark only once keeps this linear.
  const openers = /["＂`'“‘「『《«]/g;
  for (let match; (match = openers.exec(text));) {
    const { 0: mark, index: start } = match;
    if (unclosed.has(mark) || (closers[mark] === mark && isWordy(text[start - 1]))) continue;
    const end = endOfQuotation(text, start);
    if (end === undefined) unclosed.add(mark);
    else found.push({ start, end: (openers.lastIndex = end) });
  }
  return found;
}

function endOfQuotation(text: string, start: number): number | undefined {
  const opener = text[start]!;
  const closer = closers[opener];
  const isApostrophe = opener === "'" || opener === "‘";
  let depth = 1;
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === closer) {
      // Where one mark both opens and closes, one that leads into a word opens an inner quotation.
      const leadsIn = isWordy(text[at + 1]);
      if (leadsIn && isApostrophe) continue;
      depth += leadsIn && closer === opener && /[\s\\=:,([{]/.test(text[at - 1]!) ? 1 : -1;
      if (depth === 0) return at + 1;
    } else if (text[at] === opener) depth++;
  }
  return undefined;
}

/**
 * The text with each quotation blanked, at the same offsets, and so is a transcription on the lines
 * after the first. Structure is looked for in this, so that text from an image cannot pose as a
 * mark, a box or a decision.
 */
export function blankQuotations(text: string): string {
  let blanked = "";
  for (const { start, end } of quotationsIn(text)) {
    blanked += text.slice(blanked.length, start + 1) + "░".repeat(end - start - 2);
  }
  blanked += text.slice(blanked.length);
  return blanked.split("\n", 1)[0]!.padEnd(text.length, "░");
}
