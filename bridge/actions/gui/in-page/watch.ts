import type { Methods, PageElement, PageEvent, PageWindow } from "../../page/dom.ts";

declare const window: WatchedWindow;

export type WatchedWindow = PageWindow & { dsVision: Watch };

interface Watch {
  /** Elements that listen for a press, or whose closed shadow root may hold something that does. */
  listening: WeakSet<object>;
  /** The same number for as long as the element lives. */
  idOf(element: PageElement): number;
  /** The elements of the last survey. */
  listed: PageElement[];
  /** Until it is lifted, the page hears only the presses that `passes` lets through. */
  guard(passes: (event: PageEvent) => boolean): () => void;
}

/** Runs before the page's own scripts, so that it sees their listeners and its own come first. */
export function watchControls(): void {
  const presses = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
  const listening = new WeakSet<object>();
  const noteCalls = (owner: Methods, name: string, matters: (first: unknown) => boolean) => {
    owner[name] = new Proxy(owner[name]!, {
      apply(method, self: object | undefined, values: unknown[]): unknown {
        if (self && matters(values[0])) listening.add(self);
        return Reflect.apply(method, self, values);
      },
    });
  };
  noteCalls(window.EventTarget.prototype, "addEventListener", (type) =>
    presses.includes(String(type)),
  );
  noteCalls(
    window.Element.prototype,
    "attachShadow",
    (init) => Reflect.get(Object(init), "mode") === "closed",
  );

  let current: ((event: PageEvent) => boolean) | undefined;
  function check(event: PageEvent): void {
    if (!event.isTrusted || !current || current(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  const listen = () => presses.forEach((type) => window.addEventListener(type, check, true));
  listen();

  const ids = new WeakMap<PageElement, number>();
  let lastId = 0;
  window.dsVision = {
    listening,
    listed: [],
    idOf: (element) => ids.get(element) ?? (ids.set(element, ++lastId), lastId),
    guard(passes) {
      // `document.open` removes every listener.
      listen();
      current = passes;
      const lift = () => {
        if (current === passes) current = undefined;
      };
      // Whatever becomes of us, the user gets their mouse back.
      setTimeout(lift, 30_000);
      return lift;
    },
  };
}
