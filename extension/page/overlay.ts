// What the extension draws over the site's page.
import browser from "webextension-polyfill";

const base = `
  :host { all: initial; }
  .card { position: fixed; z-index: 2147483647; top: 12px; box-sizing: border-box; padding: 12px 16px;
    border: 1px solid #66759a; border-radius: 12px; background: #172033; color: #fff;
    font: 14px/1.45 system-ui, sans-serif; box-shadow: 0 8px 30px #0005; pointer-events: none; }
  strong { display: block; }
  small { color: #b9c4dd; font-size: 13px; }`;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Lies outside the body, and out of the reach of the page's styles. */
export function showOverlay(id: string, css: string, ...children: Node[]): HTMLElement {
  const host = make("div", { id, lang: browser.i18n.getMessage("language") });
  const style = make("style", { textContent: base + css });
  host.attachShadow({ mode: "open" }).append(style, ...children);
  document.documentElement.append(host);
  return host;
}
