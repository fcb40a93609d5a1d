import { VisionError } from "../../../shared/errors.ts";
import { blame } from "../calibration/drop.ts";
import { find } from "../find.ts";
import { drawnAt } from "../gates.ts";
import { stateOf } from "../signs.ts";
import { until } from "../until.ts";
import { models } from "../wire/models.ts";

const switchMs = 2000;
/** The radios come with the site's settings, which can arrive after the message field is drawn. */
const settingsMs = { unseen: 2000, asked: 8000 };

/** A radio with no state that we can read is chosen when it looks unlike all of its fellows. */
export function isChosen(radio: HTMLElement | undefined): boolean {
  const fellows = [...(radio?.parentElement?.children ?? [])].filter(
    (other) => other !== radio && other.classList[0] === radio?.classList[0],
  );
  const standsOut = fellows.every(({ className }) => className !== radio?.className);
  return stateOf(radio) ?? (fellows.length > 0 && standsOut);
}

async function offeredRadio(signal: AbortSignal): Promise<HTMLElement | undefined> {
  const wait = (isOver: () => unknown, ms: number, since: number) =>
    until(() => find("vision") ?? isOver(), since + ms - performance.now(), signal);
  await wait(() => models.offerVision !== undefined, settingsMs.unseen, drawnAt());
  await wait(() => models.requests === 0, settingsMs.asked, drawnAt());
  await wait(() => !models.offerVision, switchMs, models.heardAt);
  return find("vision");
}

/** Returns whether the page offers a vision mode. It must be chosen before any file is attached. */
export async function chooseVision(signal: AbortSignal): Promise<boolean> {
  const radio = await offeredRadio(signal);
  if (!radio) return false;
  if (!stateOf(radio)) radio.click();
  if (await until(() => isChosen(find("vision")), switchMs, signal)) return true;
  const problem = "Vision mode could not be selected.";
  throw blame("vision", new VisionError("VISION_MODE_NOT_VERIFIED_ENABLED", problem));
}
