/** What a spreadsheet would run as a formula. */
const formula = /^[\s\p{C}]*[=+\-@＝＋－＠]/u;
/** What it would turn into another value: 007, a card number, 1E5, or a date from 1-2 or 3/4. */
const changed = /^\s*(?:0\d+|\d{12,}|[\d.]+e[+-]?\d+|\d+[-/]\d{1,2})\s*$/i;

/** A leading apostrophe is how spreadsheets mark a cell as text. */
export function csvOf(rows: string[][]): string {
  const field = (cell: string) => {
    const text = formula.test(cell) || changed.test(cell) ? `'${cell}` : cell;
    // Some regions split at a semicolon, and a paste splits at a tab, with no regard for quotes.
    const safe = text.replace(/(?<=[;\t\r\n])(?=[ "]*[=+\-@])/g, "'");
    return `"${safe.replaceAll('"', '""')}"`;
  };
  return rows.map((row) => row.map(field).join(",")).join("\r\n");
}
