import type { Call } from "../../../shared/calls.ts";
import { t, type TextKey } from "../../popup/text.ts";
import type { ControlName } from "../controls.ts";
import { find, howFound, trial } from "../find.ts";
import { memory, remember, type Memory } from "../memory.ts";
import { make } from "../overlay.ts";
import { stopBorrowing } from "../turn/draft.ts";
import { button, showPanel, type Panel } from "./panel.ts";
import { pickControl } from "./pick.ts";
import { rehearse } from "./trials.ts";

type Picks = Memory["picks"];

const needed: ControlName[] = ["composer", "send", "deep_think", "upload"];
const listed: ControlName[] = [...needed, "search", "new_chat", "vision"];

/** Lists the controls for the user to pick or forget. Nothing is saved unless they finish. */
export async function calibrate({ signal, onProgress }: Call): Promise<void> {
  signal.throwIfAborted();
  const panel = showPanel(signal);
  const picks = (trial.picks = { ...memory.picks });
  onProgress({ type: "phase", phase: { step: "picking", name: "the controls" } });
  try {
    const obstacle = await editPicks(picks, panel);
    await remember({ picks, dropped: [], unreported: [] });
    if (obstacle) throw obstacle.error;
  } finally {
    trial.picks = undefined;
    stopBorrowing();
    panel.close();
  }
}

/** Returns where a question would still stop, if the user has chosen to save all the same. */
async function editPicks(picks: Picks, panel: Panel) {
  const title = t("pick_title");
  let note = t("pick_intro");
  let obstacle: Awaited<ReturnType<typeof rehearse>>;
  for (;;) {
    const choice = await panel.ask({
      title,
      note,
      isProblem: obstacle !== undefined,
      rows: listed.map((name) => rowOf(name, picks)),
      buttons: [
        obstacle
          ? button("save", t("pick_save_anyway"))
          : button("done", t("pick_done"), { className: "main" }),
      ],
    });
    if (choice === "save") return obstacle;
    if (choice === "done") {
      panel.show({ title, note: t("pick_trying") });
      obstacle = await rehearse(panel.signal);
      if (!obstacle) return undefined;
      note = t("pick_not_ready", t(`control_${obstacle.name}`));
      continue;
    }
    [note, obstacle] = [t("pick_intro"), undefined];
    for (const name of listed) {
      if (choice === `forget ${name}`) delete picks[name];
      if (choice === `pick ${name}` && (await pickControl(name, picks, panel)))
        note = t("pick_works", t(`control_${name}`));
    }
  }
}

function statusOf(name: ControlName, picks: Picks): TextKey {
  const by = howFound(name);
  if (picks[name]) return by === "calibration" ? "pick_picked" : "pick_stale";
  if (by) return "pick_found";
  if (memory.dropped.includes(name)) return "pick_dropped";
  return needed.includes(name) ? "pick_missing" : "pick_optional";
}

function rowOf(name: ControlName, picks: Picks): HTMLElement {
  const [label, status] = [t(`control_${name}`), statusOf(name, picks)];
  const action = (value: "pick" | "forget", disabled = false) => {
    const verb = t(`pick_${value}`);
    return button(`${value} ${name}`, verb, { disabled, ariaLabel: `${verb}: ${label}` });
  };
  const isFine = ["pick_picked", "pick_found", "pick_optional"].includes(status);
  return make(
    "li",
    { className: isFine ? "" : "bad" },
    make("span", {}, label, make("small", {}, t(status))),
    picks[name] ? action("forget") : "",
    // No other control can be tried safely until the message field can be emptied.
    action("pick", name !== "composer" && !find("composer")),
  );
}
