import { t } from "../../popup/text.ts";
import { controlNames, parts, type ControlName } from "../controls.ts";
import { locate } from "../find.ts";
import { throwIfGated } from "../gates.ts";
import type { Memory } from "../memory.ts";
import { isShown, labelOf } from "../signs.ts";
import { press } from "../turn/menu.ts";
import { fingerprintOf, matchFingerprint } from "./fingerprint.ts";
import { isRightKind, isSafeToClick, knownAs } from "./kinds.ts";
import { button, type Panel } from "./panel.ts";
import { withEmptyField, works } from "./trials.ts";

const neverClicked: ControlName[] = ["composer", "send", "upload"];
const back = () => button("back", t("pick_back"));
const countShown = () => [...document.body.querySelectorAll("*")].filter(isShown).length;

/** Has the user click one control, confirm it and watch it tried. Returns whether it was kept. */
export async function pickControl(name: ControlName, picks: Memory["picks"], panel: Panel) {
  const [label, old] = [t(`control_${name}`), picks[name]];
  let problem: string | undefined;
  let opener: HTMLElement | undefined;
  for (;;) {
    const mayBeInMenu = !opener && (name === "deep_think" || name === "search");
    const choice = await panel.ask({
      title: t("pick_click", label),
      note: problem ?? t("pick_hint"),
      isProblem: problem !== undefined,
      buttons: [...(mayBeInMenu ? [button("menu", t("pick_in_menu"))] : []), back()],
      outline: "pointer",
    });
    if (choice === "menu") [opener, problem] = [await openMenu(panel), undefined];
    if (choice === "back") return false;
    if (typeof choice === "string") continue;

    const element = name === "upload" ? (fileInputNear(choice) ?? choice) : choice;
    problem = objectionTo(element, isRightKind(name, element), name);
    if (problem || !(await confirm(label, choice, !neverClicked.includes(name), panel))) continue;

    panel.show({ title: label, note: t("pick_trying"), outline: choice });
    picks[name] = { ...fingerprintOf(element), opener: opener && fingerprintOf(opener) };
    if (await works(name, panel.signal)) return true;
    if (old) picks[name] = old;
    else delete picks[name];
    throwIfGated();
    [opener, problem] = [undefined, t("pick_failed")];
  }
}

/** Has the user click the menu's button, and opens the menu with it. */
async function openMenu(panel: Panel): Promise<HTMLElement | undefined> {
  for (let problem: string | undefined; ;) {
    const choice = await panel.ask({
      title: t("pick_click", t("pick_menu")),
      note: problem ?? t("pick_hint"),
      isProblem: problem !== undefined,
      buttons: [back()],
      outline: "pointer",
    });
    if (typeof choice === "string") return undefined;
    problem = objectionTo(choice, isSafeToClick(choice));
    if (problem || !(await confirm(t("pick_menu"), choice, true, panel))) continue;

    const before = countShown();
    const hasOpened = () => countShown() > before;
    await withEmptyField(() => press(choice, hasOpened, panel.signal));
    throwIfGated();
    if (hasOpened()) return choice;
    problem = t("pick_failed");
  }
}

function objectionTo(element: HTMLElement, isFit: boolean, name?: ControlName): string | undefined {
  const isPickedAs = (other: ControlName) => {
    const found = locate(other);
    return found?.by === "calibration" && found.element === element;
  };
  const other = controlNames.find(isPickedAs) ?? knownAs(element);
  if (other && other !== name) return t("pick_another", t(`control_${other}`));
  if (!isFit) return t("pick_wrong_kind");
  return matchFingerprint(fingerprintOf(element)) === element ? undefined : t("pick_ambiguous");
}

async function confirm(what: string, element: HTMLElement, willClick: boolean, panel: Panel) {
  const label = labelOf(element);
  const chosen = label ? t("pick_chosen", label) : t("pick_chosen_icon");
  const choice = await panel.ask({
    title: t("pick_confirm", what),
    note: `${chosen} ${t(willClick ? "pick_will_click" : "pick_will_check")}`,
    buttons: [back(), button("yes", t("pick_try"), { className: "main" })],
    outline: element,
  });
  return choice === "yes";
}

/** The attach button opens a hidden input, which lies in it or beside it. */
function fileInputNear(clicked: HTMLElement): HTMLElement | undefined {
  const near = [clicked, clicked.parentElement, clicked.parentElement?.parentElement];
  const all = document.querySelectorAll<HTMLElement>(parts.fileInput);
  const input = near.map((box) => box?.querySelector<HTMLElement>(parts.fileInput)).find(Boolean);
  return input ?? (all.length === 1 ? all[0] : undefined);
}
