// The little of the DOM that our page scripts use. The DOM library itself would make `document`,
// `name` and `status` valid in all of the bridge.

export interface PageRect {
  left: number;
  top: number;
  right: number;
  bottom: number;
  width: number;
  height: number;
}

export interface PageRoot {
  querySelectorAll(selector: string): Iterable<PageElement>;
  elementFromPoint(x: number, y: number): PageElement | null;
  getElementById(id: string): PageElement | null;
}

export interface PageText {
  nodeType: 3;
  data: string;
  parentElement: PageElement | null;
}

export interface PageElement {
  nodeType: 1;
  localName: string;
  parentElement: PageElement | null;
  assignedSlot: PageElement | null;
  shadowRoot: PageRoot | null;
  clientLeft: number;
  clientTop: number;
  offsetWidth: number;
  clientHeight: number;
  scrollWidth: number;
  scrollHeight: number;
  id: string;
  children: Iterable<PageElement>;
  style: {
    getPropertyValue(name: string): string;
    setProperty(name: string, value: string, priority?: "important"): void;
  };
  loading?: string;
  innerText?: string;
  value?: unknown;
  protocol?: unknown;
  labels?: Iterable<PageElement> | null;
  control?: PageElement | null;
  options?: Iterable<{ label: string; selected: boolean }>;
  getRootNode(): PageRoot & { host?: PageElement };
  getAttribute(name: string): string | null;
  getBoundingClientRect(): PageRect;
  checkVisibility(options: { opacityProperty: true; visibilityProperty: true }): boolean;
  matches(selector: string): boolean;
  closest(selector: string): PageElement | null;
  querySelector(selector: string): PageElement | null;
}

interface PageEvent {
  destination: { url: string };
  composedPath(): PageElement[];
  preventDefault(): void;
}

interface PageEventTarget {
  addEventListener(type: string, listener: (event: PageEvent) => void, capture?: true): void;
}

type Methods = Record<string, ((...values: unknown[]) => unknown) | undefined>;

export interface PageWindow extends PageEventTarget {
  innerWidth: number;
  innerHeight: number;
  scrollX: number;
  scrollY: number;
  devicePixelRatio: number;
  CSS: { escape(text: string): string };
  scrollTo(to: { left?: number; top: number; behavior: "instant" }): void;
  requestAnimationFrame(callback: (time: number) => void): void;
  stop(): void;
  document: PageRoot & {
    title: string;
    documentElement: PageElement;
    fonts: { ready: Promise<unknown> };
    body: PageElement | null;
    getAnimations(): { finish(): void; effect: { getComputedTiming(): { endTime: unknown } } }[];
    createTreeWalker(root: PageRoot, show: number): { nextNode(): PageElement | PageText | null };
    createRange(): {
      setStart(node: PageText, offset: number): void;
      setEnd(node: PageText, offset: number): void;
      getClientRects(): Iterable<PageRect>;
    };
  };
  getComputedStyle(
    element: PageElement,
  ): Record<
    | "cursor"
    | "display"
    | "overflow"
    | "overflowY"
    | "webkitTextSecurity"
    | "paddingLeft"
    | "paddingTop",
    string
  >;
  navigation?: PageEventTarget;
  navigator: Methods & Record<string, Methods | undefined>;
  /** Ours: how many of the page's requests for a permission have had no answer. */
  dsVisionPrompts?: () => number;
}
