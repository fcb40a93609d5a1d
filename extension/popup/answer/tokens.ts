// Much of an answer is text read from an image, where `__init__`, `2*3*4` and `C:\_x` mean
// themselves. So this reads less as markup than Markdown does.
import { Marked, type MarkedToken, type Token } from "marked";

/** Stars around words, with no Latin letter or digit against them. Chinese has no spaces to ask for. */
const emphasis = /^(\*{1,3})(?![\s*/.])([^\n]{0,500}?[^\s*/])\1(?!\*|(?<=\w\*+)\w)/;
const quoted = /^(?:"[^"\n]*"|“[^”\n]*”)/;

const marked = new Marked({
  extensions: [
    {
      name: "quoted",
      level: "inline",
      start: (text) => text.search(/["“]/),
      tokenizer(text) {
        const [raw] = quoted.exec(text) ?? [];
        return raw ? { type: "text", raw, text: raw } : undefined;
      },
    },
  ],
  tokenizer: {
    emStrong(text, _masked, before = "") {
      const [raw, stars, inner] = emphasis.exec(text) ?? [];
      if (!raw || !inner || /[\w*]/.test(before)) return undefined;
      const tokens = this.lexer.inlineTokens(inner);
      return { type: stars === "*" ? "em" : "strong", raw, text: inner, tokens };
    },
    // HTML, a link's definition and an indented line are read as any other text.
    html: () => undefined,
    tag: () => undefined,
    def: () => undefined,
    code: () => undefined,
  },
});

/** No extension here makes a token of a type of its own. */
export const known = (tokens: Token[] = []) => tokens as MarkedToken[];

/** A single line is never a heading or a list: "# 3" and "1. Open" are what the image says. */
export function tokensOf(text: string): Token[] {
  try {
    if (text.includes("\n")) return marked.lexer(text);
    return new marked.Lexer(marked.defaults).inlineTokens(text);
  } catch {
    // Nested too deep to read.
    return [{ type: "text", raw: text, text }];
  }
}

/** The words that inline tokens show. */
export function wordsOf(tokens: Token[]): string {
  const words = known(tokens).map((token) => {
    if (token.type === "strong" || token.type === "em") return wordsOf(token.tokens);
    return token.type === "codespan" ? token.text : token.raw;
  });
  return words.join("");
}
