import * as z from "zod/mini";
import { parts } from "../controls.ts";
import { iconOf, isControlSized, isField, labelOf } from "../signs.ts";

/** Several signs of a control, and no screen position, so that it holds at any window size. */
const fingerprint = z.object({
  schema_version: z.literal(1),
  tag: z.string(),
  role: z.string(),
  text: z.string(),
  icon: z.string(),
  classes: z.array(z.string()),
  parent_classes: z.string(),
  /** Its place among its siblings. */
  index: z.int(),
});
type Fingerprint = z.infer<typeof fingerprint>;

/** `opener` is the button of the menu that the control is in. */
export const pick = z.extend(fingerprint, { opener: z.optional(fingerprint) });

/** A neighbour has the same classes and role; only a shared text or icon takes it past this. */
const enough = 0.55;

export function fingerprintOf(element: Element): Fingerprint {
  return {
    schema_version: 1,
    tag: element.localName,
    role: element.role ?? "",
    text: labelOf(element),
    icon: iconOf(element),
    classes: [...element.classList],
    parent_classes: element.parentElement?.className ?? "",
    index: [...(element.parentElement?.children ?? [])].indexOf(element),
  };
}

/** The one element that fits best, if it fits well enough and no other fits as well. */
export function matchFingerprint(known: Fingerprint): HTMLElement | undefined {
  const [best, second] = [...document.getElementsByTagName(known.tag)]
    .filter((element) => element instanceof HTMLElement)
    .filter(
      (element) => !element.closest(parts.row) && (isField(element) || isControlSized(element)),
    )
    .map((element) => ({ element, score: likeness(known, fingerprintOf(element)) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= enough && best.score !== second?.score ? best.element : undefined;
}

function likeness(known: Fingerprint, seen: Fingerprint): number {
  const shared = known.classes.filter((name) => seen.classes.includes(name)).length;
  // A state adds or drops a class or two, so the shorter list is the measure.
  const classes = shared / Math.max(Math.min(known.classes.length, seen.classes.length), 1);
  const signs: [weight: number, fit: boolean | number][] = [
    [known.text ? 3 : 0, known.text === seen.text],
    [known.icon ? 3 : 0, known.icon === seen.icon],
    [known.classes.length > 0 ? 2 : 0, classes],
    [0.5, known.role === seen.role],
    [0.5, known.parent_classes === seen.parent_classes],
    [0.5, known.index === seen.index],
  ];
  const total = (values: number[]) => values.reduce((sum, value) => sum + value);
  const score =
    total(signs.map(([weight, fit]) => weight * Number(fit))) /
    total(signs.map(([weight]) => weight));
  // A control that changes its icon, as Send does, is still itself if all else is the same.
  const isAllElseSame =
    !known.text &&
    !seen.text &&
    signs.slice(2).every(([weight, fit]) => weight > 0 && Number(fit) === 1);
  return isAllElseSame ? Math.max(score, enough) : score;
}
