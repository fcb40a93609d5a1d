// Tries controls while the user watches. Send is never clicked, and while anything else is, the
// message field is empty, so that no wrong pick can send.
import { VisionError } from "../../../shared/errors.ts";
import { parts, type ControlName } from "../controls.ts";
import { holds, write } from "../field.ts";
import { find } from "../find.ts";
import { findGate, requireComposer } from "../gates.ts";
import { memory, remember } from "../memory.ts";
import { currentChatId, isEmptyChat, rows } from "../rows.ts";
import { requireFileInput } from "../turn/attach.ts";
import { borrowField, returnField, tryTyping } from "../turn/draft.ts";
import { closeMenu } from "../turn/menu.ts";
import { openNewChat } from "../turn/open-chat.ts";
import { flip, restoreToggles, setForTurn, type Toggle } from "../turn/toggles.ts";
import { chooseVision, isChosen } from "../turn/vision.ts";
import { until } from "../until.ts";

const sample = "DS-VISION is trying the message box";
const settleMs = 600;

type Step = (signal: AbortSignal) => Promise<unknown>;

export async function withEmptyField<Value>(work: () => Promise<Value>): Promise<Value> {
  borrowField("");
  return work().finally(returnField);
}

const tryToggle = (name: Toggle) => (signal: AbortSignal) =>
  withEmptyField(async () => {
    const works = (await flip(name, signal)) && (await flip(name, new AbortController().signal));
    await closeMenu(name, signal);
    return works;
  });

/** Each gives something truthy if its control works. */
const trials: Record<ControlName, Step> = {
  composer: (signal) =>
    withEmptyField(async () => {
      write(sample);
      const wasUndone = await until(() => !holds(sample), settleMs, signal).finally(() =>
        write(""),
      );
      return !wasUndone;
    }),
  send: (signal) => tryTyping(sample, signal),
  deep_think: tryToggle("deep_think"),
  search: tryToggle("search"),
  // An upload would reach the site.
  upload: async () => requireFileInput(),
  // A second click leaves a mode chosen, and puts a toggle back.
  vision: (signal) =>
    withEmptyField(async () => {
      let stays = true;
      for (const _ of [1, 2]) {
        find("vision")?.click();
        await until(() => false, settleMs, signal);
        stays &&= isChosen(find("vision"));
      }
      return stays;
    }),
  async new_chat(signal) {
    await openSomeChat(signal);
    try {
      await withEmptyField(async () => {
        find("new_chat")?.click();
        await until(() => false, settleMs, signal);
      });
      return await until(isEmptyChat, 2500, signal);
    } finally {
      if (currentChatId()) history.back();
    }
  },
};

/** On the start page New chat has nothing to do, so it is tried from a chat, if there is one. */
async function openSomeChat(signal: AbortSignal): Promise<void> {
  const links = [...document.querySelectorAll<HTMLAnchorElement>(parts.chatLink)];
  const link = links.find(({ pathname }) => pathname.endsWith(`/${memory.ownChat}`)) ?? links[0];
  if (!link || !isEmptyChat()) return;
  link.click();
  await until(() => currentChatId() && (rows().length > 0 || !holds("")), 1500, signal);
  // A draft that is set aside there could not be put back from the start page.
  if (holds("")) return remember({ ownChat: currentChatId() ?? "" });
  history.back();
  await until(isEmptyChat, 2500, signal);
}

export async function works(name: ControlName, signal: AbortSignal): Promise<boolean> {
  const result = await trials[name](signal).catch(() => undefined);
  signal.throwIfAborted();
  return Boolean(result) && !findGate();
}

/** The steps of a turn, up to the click on Send. */
const rehearsal: [ControlName, Step][] = [
  ["composer", async () => requireComposer()],
  ["new_chat", openNewChat],
  ["vision", (signal) => withEmptyField(() => chooseVision(signal))],
  ["deep_think", (signal) => withEmptyField(() => setForTurn("deep_think", signal))],
  ["search", (signal) => withEmptyField(() => setForTurn("search", signal))],
  ["send", trials.send],
  ["upload", trials.upload],
];

/** Where a question would stop now, if anywhere. */
export async function rehearse(signal: AbortSignal) {
  try {
    for (const [name, step] of rehearsal) {
      const outcome = await step(signal).catch((error: unknown) => error);
      signal.throwIfAborted();
      if (outcome instanceof VisionError) return { name, error: outcome };
      if (outcome instanceof Error) throw outcome;
    }
    return undefined;
  } finally {
    await restoreToggles();
  }
}
