import { VisionError } from "../../shared/errors.ts";
import type { Occupancy } from "../tab-messages.ts";
import { hasUsersChips } from "./chips.ts";
import { parts } from "./controls.ts";
import { acceptFieldText, hasNewText } from "./field.ts";
import { findGate } from "./gates.ts";
import { memory } from "./memory.ts";
import { currentChatId } from "./rows.ts";
import { sendState } from "./send-button.ts";
import { user } from "./user.ts";
import { heardStop } from "./wire/account.ts";

/** A user who touched a sign-in page this recently may be waiting for a code. */
const signingInMs = 5 * 60 * 1000;
const loadMs = 10_000;

export const tab = {
  /** A job has claimed the tab, and has not yet tidied up. */
  isClaimed: false,
  /** Our last turn failed here, so an answer under way may be its own. */
  hasFailed: false,
  /** The drafts that the user has changed in other tabs since this page loaded, by place. */
  newerDrafts: new Map<string, string>(),
  /** They have changed a draft or a toggle there, and this page would save its old copy over it. */
  isOutdated: false,
};

export const taken = () =>
  new VisionError("DRAFT_IN_THE_WAY", "The user began to use the work tab. Nothing was sent.");

export const hasUserActed = (): boolean => user.hasTaken || user.hasClicked || hasUsersChips();

export function throwIfUserActed(): void {
  if (hasUserActed()) throw taken();
}

export function isUsers(): boolean {
  const chatId = currentChatId();
  return (
    user.hasTaken ||
    hasUsersChips() ||
    hasNewText() ||
    (chatId !== undefined && chatId !== memory.ownChat) ||
    document.querySelector(parts.editBox) !== null ||
    (!tab.hasFailed && sendState() === "busy")
  );
}

/** Takes the tab for a job, unless it is the user's. What a fresh page shows, the site put there. */
export function claim(isFresh: boolean, mustLoad: boolean): Occupancy {
  const gate = findGate();
  const isSignIn = gate?.code === "LOGIN_OR_COMPOSER_NOT_VERIFIED";
  // The user is needed, or is busy, at a check or a sign-in, so the page must not reload.
  if (gate?.code === "HUMAN_CHECK_REQUIRED") throw gate;
  if (isSignIn && performance.now() - user.signingInAt < signingInMs) throw gate;
  if (isSignIn ? user.hasTaken : isFresh ? hasUserActed() : isUsers()) return "user";

  // A page never takes down the notice of a mute or a quota, so only a new one can tell.
  if (!isFresh && (mustLoad || gate || heardStop.code || tab.isOutdated)) {
    // Whatever the user began before the next page comes would be lost with this one.
    document.body.inert = true;
    setTimeout(() => (document.body.inert = false), loadMs);
    return "stale";
  }
  user.hasClicked = false;
  tab.isClaimed = true;
  acceptFieldText();
  return "free";
}
