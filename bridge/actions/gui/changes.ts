import { isDeepStrictEqual } from "node:util";
import { VisionError } from "../../../shared/errors.ts";
import { elementId } from "./elements.ts";
import type { Look, Target } from "./look.ts";

/** `change` names elements by their ids: errors are recorded, and a name can hold a field's value. */
export function stale(change: string, manual_action?: string): VisionError {
  const message = `The page changed after the snapshot: ${change}.`;
  return new VisionError("GUI_STALE_SNAPSHOT", message, { manual_action });
}

/** A difference after which no position in the snapshot means what it did. */
export function viewChange(then: Look, now: Look): string | undefined {
  if (then.page !== now.page) return "another tab is in front";
  if (then.url !== now.url || then.loadedAt !== now.loadedAt) return "it navigated or reloaded";
  return isDeepStrictEqual(then.view, now.view) ? undefined : "it was scrolled or resized";
}

/** The same button under a different question is a different button, so text counts too. */
export function contentChange(then: Look, now: Look): string | undefined {
  const first = then.items.findIndex((item, index) => !looksSame(item, now.items[index]));
  if (first >= 0) return `the elements differ, first at ${elementId(first)}`;
  if (now.items.length > then.items.length) return "it has more elements";
  return then.text === now.text ? undefined : "its text is different";
}

export function looksSame(then: Target, now: Target | undefined): boolean {
  const facts = ({ kind, label, value, state, rect }: Target) => [
    [kind, label, value, state],
    rect.map(Math.round),
  ];
  return now !== undefined && isDeepStrictEqual(facts(then), facts(now));
}

export function isSameNode(then: Target | undefined, now: Target | undefined): boolean {
  return then?.frame === now?.frame && then?.node === now?.node;
}
