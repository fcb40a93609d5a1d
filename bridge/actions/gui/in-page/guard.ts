import type { surveyPage } from "./survey.ts";
import type { WatchedWindow } from "./watch.ts";

declare const window: WatchedWindow;

export type Survey = ReturnType<typeof surveyPage>;

/** How much of a click the element got. With "none", the page heard nothing of it. */
export type Delivery = "whole" | "press only" | "none";

/**
 * A page can shift between any check and the click, so each event is checked as it arrives. The
 * first that would go elsewhere is withheld from the page, with all that follow.
 */
export function guardPress({ nodes, tools, isUnchanged }: Survey, index: number) {
  let isPressed = false;
  let isWithheld = false;
  let isOver = false;
  const lift = window.dsVision.guard((event) => {
    // A label passes its click on to its field.
    if (isOver) return true;
    const [target] = event.composedPath();
    const hit = tools.hitAt([event.clientX, event.clientY]);
    // The target of slotted text may be its host.
    const isRight = (node = hit) => tools.leadsTo(nodes[index]!, node, true);
    const arrives = isRight(target) || (target?.shadowRoot && isRight());
    isWithheld ||= !arrives || !isUnchanged(index);
    isPressed ||= !isWithheld;
    isOver = !isWithheld && event.type === "click";
    return !isWithheld;
  });
  return {
    end(): Delivery {
      lift();
      return isPressed ? (isWithheld ? "press only" : "whole") : "none";
    },
  };
}

/** For the frames that the click is not meant for. */
export function guardAll() {
  return { end: window.dsVision.guard(() => false) };
}
