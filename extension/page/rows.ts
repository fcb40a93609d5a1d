import { parts, paths } from "./controls.ts";
import { findComposer } from "./find.ts";

export const currentChatId = (): string | undefined => paths.chat.exec(location.pathname)?.[1];

export function isEmptyChat(): boolean {
  const hasMessages = document.querySelector(`${parts.messageList}, ${parts.row}`);
  return paths.start.test(location.pathname) && !hasMessages && findComposer() !== undefined;
}

export const startPlace = "start";

/** The site keeps a draft for each chat, and one for the start page. */
export const currentPlace = () => currentChatId() ?? (isEmptyChat() ? startPlace : undefined);

/** Only the rows near the viewport are in the page, and a hidden tab may have none. */
export const rows = (): Element[] => [...document.querySelectorAll(parts.row)];

/** The message's id. A row that the page made itself has a negative one. */
export function keyOf(row: Element): number {
  return Number(row.getAttribute(parts.rowKey) ?? Number.NaN);
}

/** The row's answer as text, with what can be kept of its markup. Never its thinking. */
export function answerOf(row: Element): string {
  const blocks = [...row.querySelectorAll(parts.answer)].filter(
    (node) => !node.closest(parts.thinking) && !node.parentElement?.closest(parts.answer),
  );
  return blocks.map(blocksOf).join("\n\n").trim();
}

const isBlock = (node: Node) =>
  node instanceof Element && /^(P|DIV|[UO]L|TABLE|PRE|H\d|BLOCKQUOTE|HR)$/.test(node.tagName);

function blocksOf(parent: Node): string {
  const blocks = [""];
  for (const node of parent.childNodes) {
    if (isBlock(node)) blocks.push(textOf(node), "");
    else blocks[blocks.length - 1] += textOf(node);
  }
  return blocks
    .map((block) => block.trim())
    .filter(Boolean)
    .join("\n\n");
}

function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(parts.notAnswerText)) return "";
  if (node.matches(parts.codeBlock)) {
    const code = node.querySelector("pre")?.textContent.replace(/\n$/, "") ?? "";
    return `\`\`\`${node.querySelector(parts.codeLanguage)?.textContent ?? ""}\n${code}\n\`\`\``;
  }
  if (node.matches(parts.maths))
    return `$${node.querySelector(parts.mathsSource)?.textContent ?? node.textContent}$`;
  if (node instanceof HTMLBRElement) return "\n";
  if (node instanceof HTMLTableElement) {
    const lines = [...node.rows].map(({ cells }) =>
      [...cells].map((cell) => blocksOf(cell).replaceAll("|", "\\|")),
    );
    const rule = lines[0]?.map(() => "---") ?? [];
    return lines
      .toSpliced(1, 0, rule)
      .map((cells) => `| ${cells.join(" | ")} |`)
      .join("\n");
  }
  if (node.matches("ul, ol")) {
    const marker = (index: number) =>
      node instanceof HTMLOListElement ? `${node.start + index}.` : "-";
    return [...node.children].map((item, index) => `${marker(index)} ${blocksOf(item)}`).join("\n");
  }
  return isBlock(node) ? blocksOf(node) : [...node.childNodes].map(textOf).join("");
}
