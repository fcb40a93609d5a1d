import browser from "webextension-polyfill";

const css = `
  :host { all: initial; }
  [role=dialog] { position: fixed; z-index: 2147483647; top: 12px; left: 50%; translate: -50%;
    display: flex; gap: 14px; align-items: center; width: max-content; max-width: min(60vw, 640px);
    padding: 12px 16px; border-radius: 12px; background: #172033; color: #fff;
    font: 14px/1.45 system-ui, sans-serif; box-shadow: 0 8px 30px #0006; pointer-events: none; }
  strong { display: block; font-size: 15px; }
  small { color: #b9c4dd; font-size: 13px; }
  button { flex: none; padding: 6px 12px; border: 1px solid #66759a; border-radius: 8px;
    background: none; color: inherit; font: inherit; cursor: pointer; pointer-events: auto; }
  button:hover, button:focus-visible { background: #2c3a5a; }
  .ring { position: fixed; z-index: 2147483646; border-radius: 8px; pointer-events: none;
    outline: 3px solid #f59e0b; outline-offset: 2px; background: #f59e0b22; }`;

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Node[]
) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export type Banner = ReturnType<typeof showBanner>;

/** The instructions and the highlight. Clicks pass through all but its two buttons. */
export function showBanner(signal: AbortSignal) {
  const ring = make("div", { className: "ring", hidden: true });
  const [title, note] = [make("strong"), make("small")];
  const skip = make("button", { textContent: browser.i18n.getMessage("pick_skip") });
  const cancel = make("button", { textContent: browser.i18n.getMessage("pick_cancel") });
  const words = make("div", { ariaLive: "polite" }, title, note);
  const host = make("div", { id: "ds-vision-calibration" });
  const dialog = make("div", { role: "dialog", ariaLabel: "DS-VISION" }, words, skip, cancel);
  host.attachShadow({ mode: "open" }).append(make("style", { textContent: css }), ring, dialog);
  document.documentElement.append(host);
  signal.addEventListener("abort", () => host.remove());

  return {
    skip,
    cancel,
    say(heading: string, detail: string): void {
      title.textContent = heading;
      note.textContent = detail;
    },
    highlight(element: Element | undefined): void {
      ring.hidden = !element;
      const { left = 0, top = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
      ring.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    },
  };
}
