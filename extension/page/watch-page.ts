// Runs in every tab of the site. The site saves one draft a chat and one set of toggles for all
// tabs, so a turn has to know what the user does with them elsewhere.
import browser from "webextension-polyfill";
import type { FromPage } from "../tab-messages.ts";
import { fieldText } from "./field.ts";
import { findComposer } from "./find.ts";
import { findGate, noteDrawn } from "./gates.ts";
import { memory, recall, remember } from "./memory.ts";
import { hasUserActed, tab } from "./occupancy.ts";
import { currentPlace, startPlace } from "./rows.ts";
import { readCompletion } from "./turn/check-request.ts";
import { forgetSetAside, isOwnSend, putBackSetAside } from "./turn/draft.ts";
import { noticeToggles, showUsersToggles } from "./turn/toggles.ts";
import { user } from "./user.ts";
import { watchTraffic } from "./wire/traffic.ts";

const lookEveryMs = 100;

let post: (message: FromPage) => void;
let seen: { place?: string; draft?: string; isClear?: boolean } = {};
let hasDrawn = false;
let puttingBack: Promise<unknown> = Promise.resolve();

export function watchPage(onNews: typeof post): void {
  post = onNews;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const lookSoon = () =>
    (timer ??= setTimeout(() => {
      timer = undefined;
      void lookAtPage();
    }, lookEveryMs));
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(lookSoon).observe(document, all);
  addEventListener("input", lookSoon, true);
  void recall().then(lookSoon);

  watchTraffic((kind, body) => {
    const sent = kind === "completion" ? (readCompletion(body) ?? {}) : undefined;
    if (!sent || isOwnSend(sent.prompt)) return undefined;
    user.hasTaken = user.hasSent = true;
    const chatId = sent.chat_session_id;
    noteDraft(sent.parent_message_id && chatId ? chatId : startPlace, "");
    void recall().then(() => (memory.ownChat === chatId ? remember({ ownChat: "" }) : undefined));
    return undefined;
  });
}

/** A new worker knows nothing of the page. */
export function tellAgain(): void {
  post({ type: "clear", isClear: seen.isClear ?? false });
}

/** Settles when whatever an earlier turn still owed this page is back in it. */
export function lookAtPage(): Promise<unknown> {
  // The extension was removed or reloaded.
  if (!browser.runtime.id) return puttingBack;
  const before = seen;
  const hasField = findComposer() !== undefined;
  const place = hasField ? currentPlace() : undefined;
  const draft = fieldText();
  seen = { place, draft, isClear: hasField && !findGate() };
  noteDrawn();
  if (seen.isClear !== before.isClear) tellAgain();
  if (noticeToggles()) post({ type: "user_change" });
  if (place === undefined || (tab.isClaimed && !hasUserActed())) return puttingBack;

  if (place !== before.place) {
    const isFirst = !hasDrawn;
    hasDrawn = true;
    puttingBack = puttingBack.then(recall).then(() => {
      putBackSetAside();
      seen.draft = fieldText();
      return isFirst && showUsersToggles();
    });
  } else if (draft !== before.draft) noteDraft(place, draft);
  return puttingBack;
}

function noteDraft(place: string, text: string): void {
  post({ type: "user_change", draft: { place, text } });
  void forgetSetAside(place);
}
