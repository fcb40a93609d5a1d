import { isDeepStrictEqual } from "node:util";
import type { Look } from "./look.ts";
import type { Item } from "./page-survey.ts";

/** A difference after which no position in the snapshot means what it did. */
export function viewChange(then: Look, now: Look): string | undefined {
  if (then.page !== now.page) return "another tab is in front";
  if (then.url !== now.url || then.loadedAt !== now.loadedAt) return "it navigated or reloaded";
  return isDeepStrictEqual(then.view, now.view) ? undefined : "it was scrolled or resized";
}

/** The same button under a different question is a different button, so text counts too. */
export function contentChange(then: Look, now: Look): string | undefined {
  const gone = then.items.find((item, index) => !isSame(item, now.items[index]));
  const changed = gone ?? now.items[then.items.length];
  if (changed) return `the elements differ, first at the ${changed.role} "${changed.name}"`;
  return then.text === now.text ? undefined : "its text is different";
}

export function isSame(then: Item, now: Item | undefined): boolean {
  const facts = ({ role, name, value, state, rect }: Item) => [
    role,
    name,
    value,
    state,
    rect.map(Math.round),
  ];
  return now !== undefined && isDeepStrictEqual(facts(then), facts(now));
}
