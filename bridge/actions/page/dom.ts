// The little of the DOM that our page scripts use. The DOM library itself would make `document`,
// `name` and `status` valid in all of the bridge.

export type PageRect = Record<"left" | "top" | "right" | "bottom" | "width" | "height", number>;

export interface PageRoot {
  childNodes: Iterable<PageElement | PageText>;
  querySelectorAll(selector: string): Iterable<PageElement>;
  elementFromPoint(x: number, y: number): PageElement | null;
  elementsFromPoint(x: number, y: number): PageElement[];
  getElementById(id: string): PageElement | null;
}

interface PageNode {
  parentElement: PageElement | null;
  assignedSlot: PageElement | null;
  getRootNode(): PageRoot & { host?: PageElement };
}

export interface PageText extends PageNode {
  nodeType: 3;
  data: string;
}

export interface PageElement extends PageNode {
  nodeType: 1;
  localName: string;
  id: string;
  children: Iterable<PageElement>;
  childNodes: Iterable<PageElement | PageText>;
  shadowRoot: PageRoot | null;
  clientLeft: number;
  clientTop: number;
  clientHeight: number;
  offsetWidth: number;
  scrollWidth: number;
  scrollHeight: number;
  style: {
    getPropertyValue(name: string): string;
    setProperty(name: string, value: string, priority?: "important"): void;
  };
  textContent: string;
  innerText?: string;
  loading?: string;
  value?: unknown;
  protocol?: unknown;
  onclick?: unknown;
  labels?: Iterable<PageElement> | null;
  control?: PageElement | null;
  options?: Iterable<{ label: string; selected: boolean }>;
  assignedNodes?(): (PageElement | PageText)[];
  getAttribute(name: string): string | null;
  getBoundingClientRect(): PageRect;
  getClientRects(): Iterable<PageRect>;
  checkVisibility(options: { opacityProperty: true; visibilityProperty?: true }): boolean;
  matches(selector: string): boolean;
  closest(selector: string): PageElement | null;
  querySelector(selector: string): PageElement | null;
  focus(): void;
}

export interface PageEvent {
  type: string;
  isTrusted: boolean;
  clientX: number;
  clientY: number;
  destination: { url: string };
  composedPath(): PageElement[];
  preventDefault(): void;
  stopImmediatePropagation(): void;
}

interface PageEventTarget {
  addEventListener(type: string, listener: (event: PageEvent) => void, capture?: true): void;
}

export type Methods = Record<string, ((...values: unknown[]) => unknown) | undefined>;

export interface PageWindow extends PageEventTarget {
  innerWidth: number;
  innerHeight: number;
  scrollX: number;
  scrollY: number;
  devicePixelRatio: number;
  CSS: { escape(text: string): string };
  Element: { prototype: Methods };
  EventTarget: { prototype: Methods };
  document: PageRoot & {
    title: string;
    documentElement: PageElement;
    body: PageElement | null;
    fonts: { ready: Promise<unknown> };
    getAnimations(): {
      playState: string;
      finish(): void;
      effect: { getComputedTiming(): { endTime: unknown } };
    }[];
    createRange(): {
      selectNodeContents(node: PageText): void;
      setStart(node: PageText, offset: number): void;
      setEnd(node: PageText, offset: number): void;
      getBoundingClientRect(): PageRect;
      getClientRects(): Iterable<PageRect>;
    };
  };
  getComputedStyle(element: PageElement): Record<StyleName, string>;
  scrollTo(to: { top: number; behavior: "instant" }): void;
  requestAnimationFrame(callback: (time: number) => void): void;
  stop(): void;
  navigation?: PageEventTarget;
  navigator: Methods & Record<string, Methods | undefined>;
  /** Ours: how many of the page's requests for a permission have had no answer. */
  dsVisionPrompts?: () => number;
}

type StyleName =
  | `background${"Color" | "Image"}`
  | `overflow${"" | "Y"}`
  | `padding${"Left" | "Top"}`
  | "cursor"
  | "display"
  | "pointerEvents"
  | "position"
  | "visibility"
  | "webkitTextSecurity";
