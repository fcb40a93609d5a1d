// The model's words are only ever children of an element, so HTML in them stays text. A link or
// an image shows as it was written: nothing here can be followed or loaded.
import type { MarkedToken, Token } from "marked";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../text.ts";
import { CopyButton } from "./copy-button.tsx";
import { Table } from "./copies.tsx";
import { known, tokensOf, wordsOf } from "./tokens.ts";

export function Markdown({ text }: { text: string }) {
  return <>{useMemo(() => elementsOf(tokensOf(text)), [text])}</>;
}

const elementsOf = (tokens?: Token[]): ComponentChildren => known(tokens).map(elementOf);

function elementOf(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "space":
      return null;
    case "paragraph":
      return <p>{elementsOf(token.tokens)}</p>;
    case "heading":
      return <h4>{elementsOf(token.tokens)}</h4>;
    case "blockquote":
      return <blockquote>{elementsOf(token.tokens)}</blockquote>;
    case "hr":
      return <hr />;
    case "list": {
      const items = token.items.map((item) => <li>{elementsOf(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table": {
      const cell = ({ tokens }: { tokens: Token[] }) => ({
        text: wordsOf(tokens),
        is_doubtful: false,
      });
      return <Table rows={[token.header, ...token.rows].map((row) => row.map(cell))} />;
    }
    case "code":
      return (
        <div class="code">
          <pre tabIndex={0}>{token.text}</pre>
          <CopyButton label={t("copy_code")} text={() => token.text} />
        </div>
      );
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <strong>{elementsOf(token.tokens)}</strong>;
    case "em":
      return <em>{elementsOf(token.tokens)}</em>;
    case "text":
      return token.tokens ? elementsOf(token.tokens) : token.raw;
    default:
      return token.raw;
  }
}
