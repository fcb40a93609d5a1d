import { Lexer, Tokenizer, type Token, type Tokens } from "marked";

export type Block =
  | { kind: "line"; text: string }
  /** `text` is with its fence, and `inside` without. */
  | { kind: "fence"; text: string; inside: string }
  | { kind: "table"; text: string; header: string[]; rows: { cells: string[]; text: string }[] };

/**
 * Only fences and tables. The rest stays as it was written, since a list's ticks, numbers and
 * depth are part of what it says, and since marked recurses on nesting without a limit.
 */
class FencesAndTables extends Tokenizer {
  override blockquote = () => undefined;
  override code = () => undefined;
  override def = () => undefined;
  override html = () => undefined;
  override lheading = () => undefined;
  override list = () => undefined;
}

export const lineOf = (text: string): Block => ({ kind: "line", text });

export function blocksOf(source: string): Block[] {
  const lexer = new Lexer({ gfm: true, tokenizer: new FencesAndTables() });
  const blocks: Block[] = [];
  let lines = "";
  const flush = () => {
    for (const line of lines ? lines.replace(/\n$/, "").split("\n") : []) blocks.push(lineOf(line));
    lines = "";
  };
  let at = 0;
  for (const token of lexer.blockTokens(source, [])) {
    if (!isFence(token) && !isTable(token)) continue;
    // The lexer changes the white space of a paragraph, so lines are taken from the source.
    const raw = token.raw.trimEnd();
    const start = Math.max(at, `\n${source}`.indexOf(`\n${raw}`, at));
    lines = source.slice(at, start);
    flush();
    at = start + raw.length + 1;
    if (isFence(token)) blocks.push({ kind: "fence", text: raw, inside: token.text });
    else for (const block of tableOf(token)) blocks.push(block);
  }
  lines = source.slice(at);
  flush();
  return blocks;
}

const isFence = (token: Token): token is Tokens.Code => token.type === "code";
const isTable = (token: Token): token is Tokens.Table => token.type === "table";

/** Markdown pads or cuts a row to the header's width, and takes the line after a table for a row. */
function tableOf({ raw, header, rows }: Tokens.Table): Block[] {
  const [top = "", rule, ...lines] = raw.trimEnd().split("\n");
  const end = lines.findIndex((line) => !line.includes("|"));
  const own = lines.slice(0, end < 0 ? undefined : end);
  const cellsOf = (line: string, at: number) => {
    const written = line
      .trim()
      .replace(/^\||(?<!\\)\|$/g, "")
      .split(/(?<!\\)\|/);
    return written.length === header.length
      ? rows[at]!.map(({ text }) => text)
      : written.map((cell) => cell.trim());
  };
  const table: Block = {
    kind: "table",
    text: [top, rule, ...own].join("\n"),
    header: header.map(({ text }) => text),
    rows: own.map((text, at) => ({ cells: cellsOf(text, at), text })),
  };
  return [table, ...lines.slice(own.length).map(lineOf)];
}
