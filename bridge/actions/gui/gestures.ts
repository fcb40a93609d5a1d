import { VisionError } from "../../../shared/errors.ts";
import { invalid, type Aim } from "./aim.ts";
import { click } from "./click.ts";
import { handleOf, type Target } from "./look.ts";
import { need, type GuiRequest } from "./request.ts";

export type Gesture = (aim: Aim) => Promise<unknown>;

/** Each checks its request first, so that a mistake does not use up the snapshot. */
export const gestures = {
  click(request) {
    if (!request.box) need(request, "element_id");
    return click;
  },
  hover(request) {
    if (!request.box) need(request, "element_id");
    return ({ look, point }) => look.page.mouse.move(...point);
  },
  type(request) {
    const text = need(request, "text");
    if (request.box) throw invalid("box: click the box first, then type with no element.");
    return async ({ look, target }) => {
      if (!target) return look.page.keyboard.insertText(text);
      const field = await handleOf(target);
      const patience = { timeout: 3000 };
      return target.options
        ? field.selectOption({ label: text }, patience)
        : field.fill(text, patience);
    };
  },
  keypress(request) {
    const key = need(request, "key");
    if (request.box) throw invalid("box: click the box first, then press the key with no element.");
    if (isPaste(key))
      throw invalid("key: pasting would give the page the user's clipboard. Use type.");
    return async ({ look, target }) => {
      if (target) await focus(target);
      return look.page.keyboard.press(key);
    };
  },
  scroll({ delta_x, delta_y }) {
    return async ({ look: { page, view }, point }) => {
      await page.mouse.move(...point);
      await page.mouse.wheel(
        delta_x ?? 0,
        delta_y ?? (delta_x ? 0 : Math.round(view.height * 0.8)),
      );
    };
  },
} satisfies Record<string, (request: GuiRequest) => Gesture>;

/** A key goes to the focus, so it would press whichever control had it before. */
async function focus({ survey, index }: Target): Promise<void> {
  const hasFocus = await survey.evaluate(({ nodes }, at) => {
    const element = nodes[at]!.control ?? nodes[at]!;
    element.focus();
    return element.matches(":focus");
  }, index);
  if (hasFocus) return;
  throw new VisionError("GUI_ACTION_FAILED", "No key was pressed: the element takes no focus.", {
    manual_action: "Click the element, or press the key with no element_id.",
  });
}

function isPaste(key: string): boolean {
  return /(?:Control|Meta).*\+(?:Key)?V(?:\+|$)|Shift.*\+(?:Insert|Numpad0)|Paste/i.test(key);
}
