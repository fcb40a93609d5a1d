import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { createElement, Fragment, memo, type ReactNode } from "react";
import { cx } from "./look.ts";
import { Box, Button, Span, Svg } from "./parts.tsx";
import { t } from "./store.ts";

function CodeBlock({ lang, text }: Tokens.Code) {
  return (
    <Box is="md-code-block md-code-block-light">
      <Box is="md-code-block-banner-wrap">
        <Box is="md-code-block-banner md-code-block-banner-lite">
          <Span is="d813de27">{lang || "text"}</Span>
          <Box is="efa13877">
            {(["copy", "download"] as const).map((name) => (
              <Button kind="borderlessNeutral borderless capsule xs" label={t(name)} key={name}>
                <Svg name={name} />
              </Button>
            ))}
          </Box>
        </Box>
      </Box>
      <pre>
        {text.split("\n").map((line, index) => (
          <Fragment key={index}>
            {index > 0 && "\n"}
            <span>{line}</span>
          </Fragment>
        ))}
      </pre>
    </Box>
  );
}

/** Children go in as arguments, which spares them keys. */
const element = (tag: string, children: ReactNode[], props = {}) =>
  createElement(tag, props, ...children);

function table({ header, rows }: Tokens.Table) {
  const row = (tag: string, cells: Tokens.TableCell[]) =>
    element(
      "tr",
      cells.map((cell) => element(tag, draw(cell.tokens))),
    );
  const body = element(
    "tbody",
    rows.map((cells) => row("td", cells)),
  );
  return (
    <Box is="ds-scroll-area">{element("table", [element("thead", [row("th", header)]), body])}</Box>
  );
}

const paragraph = (children: ReactNode[]) =>
  element("p", children, { className: cx("ds-markdown-paragraph") });

function drawToken(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return paragraph(draw(token.tokens));
    case "text":
      // Only the text of a list item has tokens of its own, and the site wraps that in a paragraph.
      return token.tokens ? paragraph(draw(token.tokens)) : <span>{token.text}</span>;
    case "escape":
      return <span>{token.text}</span>;
    case "heading":
      return element(`h${token.depth}`, draw(token.tokens));
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return element(token.type, draw(token.tokens));
    case "br":
    case "hr":
      return createElement(token.type);
    case "link":
      return element("a", draw(token.tokens), { href: token.href, target: "_blank" });
    case "list": {
      const items = token.items.map((item) => element("li", draw(item.tokens)));
      return element(
        token.ordered ? "ol" : "ul",
        items,
        token.ordered ? { start: token.start } : {},
      );
    }
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <CodeBlock {...token} />;
    case "table":
      return table(token);
    case "html": {
      const text = <Span is="ds-markdown-html">{token.raw}</Span>;
      return token.block ? paragraph([text]) : text;
    }
    default:
      return <span>{token.raw}</span>;
  }
}

const draw = (tokens: Token[]) => (tokens as MarkedToken[]).map(drawToken);

export const Markdown = memo(({ text, is }: { text: string; is?: string }) => {
  const tokens = Lexer.lex(text, { gfm: true, breaks: true });
  return element("div", draw(tokens), { className: cx("ds-markdown", is) });
});
