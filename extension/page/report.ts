import { paths } from "./controls.ts";
import { inspect } from "./inspect.ts";
import type { Exchange } from "./turn/follow-stream.ts";

/** Attributes that name a kind or a state. All others could hold something of the user's. */
const safeAttributes = [
  "role",
  "type",
  "tabindex",
  "contenteditable",
  "data-model-type",
  "aria-pressed",
  "aria-checked",
  "aria-disabled",
];
const maxLines = 600;
/** Anything else in a stream's structure might be text. */
const token = (name: string) => (/^(\w+ \/?)?[\w/-]{0,60}$/.test(name) ? name : "?");

let lastExchange: Exchange | undefined;

export function keepStreamShape(exchange: Exchange): void {
  lastExchange = exchange;
}

/** For a bug report after a redesign: structure only, with no chat text, title or account detail. */
export function report(): object {
  const { selectors, gate } = inspect();
  const message = lastExchange?.stream.message();
  return {
    page:
      Object.entries(paths).find(([, pattern]) => pattern.test(location.pathname))?.[0] ?? "other",
    gate: gate?.code ?? null,
    controls: selectors,
    structure: outline(document.body, 0).slice(0, maxLines),
    last_stream: lastExchange && {
      request_fields: Object.entries(lastExchange.request ?? {}).flatMap(([key, value]) =>
        value === undefined ? [] : key,
      ),
      ending: lastExchange.ending?.kind ?? null,
      parts: [...new Set([...lastExchange.stream.state.shape].map(token))],
      status: message && token(message.status),
      fragment_types: message?.fragments?.map(({ type }) => token(type)),
      finish_reason: token(lastExchange.stream.state.hint?.finish_reason ?? ""),
    },
  };
}

function outline(element: Element, depth: number): string[] {
  if (element.matches("script, style")) return [];
  const icon =
    element instanceof SVGElement &&
    element.querySelector("path")?.getAttribute("d")?.trim().slice(0, 14);
  const line = [
    " ".repeat(depth) + element.localName,
    ...[...element.classList].map((name) => `.${name}`),
    ...safeAttributes
      .filter((name) => element.hasAttribute(name))
      .map((name) => `[${name}=${token(element.getAttribute(name) ?? "")}]`),
    icon ? ` ${icon}` : "",
  ].join("");
  // Icons, links to chats and paragraphs would fill the report and tell nothing more.
  if (element.matches("svg, a, p, pre, table")) return [line];
  const children = new Set(
    [...element.children].map((child) => outline(child, depth + 1).join("\n")),
  );
  return [line, ...[...children].filter(Boolean).flatMap((child) => child.split("\n"))];
}
