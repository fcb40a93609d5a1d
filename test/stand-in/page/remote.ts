import { type Command, controlPath, type PageState } from "../remote.ts";
import { controlElements, cx } from "./look.ts";
import { chatPath, go, newChat } from "./navigation.ts";
import { boot, draft, setDraft, state, stored, toggle, update } from "./store.ts";
import { continueAnswer, send, stop } from "./turn.ts";
import { attach } from "./uploads.ts";

const picture = "R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==";

function perform(action: Command["action"]) {
  switch (action.type) {
    case "type":
      return setDraft(action.text);
    case "attach": {
      const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0));
      return attach([new File([bytes], action.name)]);
    }
    case "toggle":
      return toggle(action.name);
    case "humanCheck":
    case "dialog":
      return update(state, { [action.type]: action.visible });
    case "open":
      return go(chatPath(action.chatId));
    case "click":
      return controlElements.get(action.control)!.click();
    case "edit": {
      const row = state.view.rows.findLast(({ message }) => message.role === "USER");
      return update(row!, { editing: true });
    }
    case "send":
      return send();
    case "stop":
      return stop();
    case "continue":
      return continueAnswer();
    case "newChat":
      return newChat();
  }
}

function inspect(): PageState {
  const { chips, modelType, phase } = state.view;
  const centres = [...controlElements].map(([name, element]) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [name, { x: x + width / 2, y: y + height / 2 }] as const;
  });
  return {
    url: location.href,
    opened: performance.timeOrigin,
    draft: draft(),
    drafts: state.drafts,
    chips: chips.length,
    chipNames: chips.map(({ file }) => file.name),
    saved: { drafts: stored("drafts", {}), toggles: stored("toggles", boot.settings.toggles) },
    toggles: state.toggles,
    modelType,
    phase,
    rows: document.getElementsByClassName(cx("ds-message")).length,
    hidden: document.hidden,
    hookedFirst: boot.hookedFirst,
    controls: Object.fromEntries(centres),
  };
}

async function obey({ id, action }: Command) {
  let error;
  try {
    await perform(action);
  } catch (cause) {
    error = String(cause);
  }
  const body = JSON.stringify({ id, state: inspect(), error });
  await fetch(controlPath, { method: "POST", body });
  if (action.type === "restart") location.replace("/");
  if (action.type === "reload") location.reload();
}

/** The page's end of the control channel. Opening it tells the server that the page is ready. */
export function listenToTests() {
  Object.assign(window, { inspectStandIn: inspect });
  const tab = sessionStorage.getItem("tab") ?? crypto.randomUUID();
  sessionStorage.setItem("tab", tab);
  const query = new URLSearchParams({ tab, load: boot.load, version: boot.version });
  const channel = new EventSource(`${controlPath}?${query.toString()}`);
  channel.onmessage = ({ data }) => void obey(JSON.parse(data as string) as Command);
  // A page kept in the back-forward cache would hold its channel open and never answer.
  addEventListener("pagehide", () => channel.close());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
