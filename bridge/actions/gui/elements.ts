import { selectors } from "playwright-core";
import * as z from "zod";
import type { Look, Target } from "./look.ts";

/** An element as the agent reads it. */
export interface Element {
  element_id: string;
  role: string;
  name: string;
  value?: string;
  options?: string[];
  state?: string;
}

export const elementId = (index: number) => `e${index + 1}`;

let registration: Promise<void> | undefined;

/** Lets `listed=3` select from the last survey. It holds for the contexts that are made later. */
export function registerSelector(): Promise<void> {
  const engine = "({ queryAll: (_, index) => window.dsVision.listed.slice(+index, +index + 1) })";
  return (registration ??= selectors.register("listed", engine));
}

const ariaNodes = z.array(z.object({ role: z.string(), name: z.string().optional() }));

/**
 * Roles and names are Playwright's, asked for one element at a time. Its snapshot of a whole page,
 * which alone has references, takes seconds on a long one and waits for frames that never load.
 */
export function describeElements({ items, secrets }: Look, most: number): Promise<Element[]> {
  const tidy = (text: string) => text.replace(/\s+/g, " ").trim();
  const struck = secrets.map(tidy).filter(({ length }) => length >= 3);
  const strike = (text: string) =>
    struck.reduce((rest, secret) => rest.replaceAll(secret, "•••"), text);
  return Promise.all(
    items.slice(0, most).map(async (item, index) => {
      const { kind, label, value, options, state } = item;
      const aria = item.hasRole ? await askAria(item) : undefined;
      return {
        element_id: elementId(index),
        // These two say more: that `type` picks an option, and that a picture cannot be pressed.
        role: kind === "select" || kind === "image" ? kind : (aria?.role ?? kind),
        name: strike(tidy(aria?.name || label)).slice(0, 100),
        value: value && strike(value).slice(0, 200),
        options,
        state,
      };
    }),
  );
}

/** Nothing for an element that is hidden from screen readers, or has gone. */
async function askAria({ frame, index }: Target) {
  const tree: unknown = await frame
    .locator(`listed=${index}`)
    .ariaSnapshotJSON({ depth: 1 })
    .catch(() => []);
  const [node] = ariaNodes.safeParse(tree).data ?? [];
  return node?.role === "text" ? undefined : node;
}
