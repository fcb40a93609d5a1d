// The site saves the message field as the user's draft, so a prompt is in it only for a moment.
import { VisionError } from "../../../shared/errors.ts";
import { blame } from "../calibration/drop.ts";
import { fieldText, holds, squeezed, useInsertion, write } from "../field.ts";
import { requireComposer, untilOrGate } from "../gates.ts";
import { hashOf, memory, recall, remember } from "../memory.ts";
import { tab } from "../occupancy.ts";
import { currentPlace } from "../rows.ts";
import { requireSend, sendLook, sendState } from "../send-button.ts";
import { until } from "../until.ts";
import { user } from "../user.ts";

const registerMs = 1500;

/** What the field held before we borrowed it, and what we put there. */
let borrowed: { place: string; text: string; ours: string } | undefined;
let hasSetAside = false;
let awaitedSend: string | undefined;

/** A textarea holds line ends as LF, and the page trims what it sends. */
export const asTyped = (text: string): string => text.replace(/\r\n?/g, "\n").trim();

/** Puts our text in the field, and sets aside the draft that the site had kept there. */
export function borrowField(ours: string): void {
  requireComposer();
  const place = currentPlace() ?? "";
  borrowed = { place, text: borrowed?.text ?? fieldText(), ours };
  const typedHashes = [...new Set([...memory.typedHashes, ...(ours ? [hashOf(ours)] : [])])];
  void remember({ setAside: { place, text: owedDraft() }, typedHashes: typedHashes.slice(-50) });
  hasSetAside = true;
  if (ours || !holds("")) write(ours);
}

export function owedDraft(): string {
  return borrowed ? (tab.newerDrafts.get(borrowed.place) ?? borrowed.text) : "";
}

/** Takes out our text, and puts back the user's if the page is still at its place. */
export function returnField(): void {
  if (!borrowed) return;
  const [text, isHere] = [owedDraft(), (currentPlace() ?? "") === borrowed.place];
  if (!isHere && text) return;
  const isFree = holds(borrowed.ours) || holds("");
  if (isHere && isFree && !holds(text)) write(text);
  borrowed = undefined;
}

/** A draft that is still owed is left to the next page that shows its place. */
export function stopBorrowing(): void {
  if (hasSetAside && !borrowed) void remember({ setAside: null });
  [borrowed, awaitedSend, hasSetAside] = [undefined, undefined, false];
}

/** For a page that has just come to a place where a turn has left a prompt, or taken a draft. */
export function putBackSetAside(): void {
  const owed = memory.setAside?.place === currentPlace() ? memory.setAside?.text : undefined;
  const holdsPrompt = memory.typedHashes.includes(hashOf(fieldText()));
  if (holdsPrompt || (owed && holds(""))) write(owed ?? "");
  if (owed !== undefined) void remember({ setAside: null });
}

/** The user has changed or sent the draft of this place, so the old one must not come back. */
export async function forgetSetAside(place: string): Promise<void> {
  await recall();
  if (memory.setAside?.place === place) await remember({ setAside: null });
}

export function expectSend(prompt: string): void {
  awaitedSend = prompt;
}

/** Whether a message that the page sends now is the one for which we clicked. */
export function isOwnSend(prompt = ""): boolean {
  const awaited = awaitedSend;
  awaitedSend = undefined;
  return awaited !== undefined && (!user.hasTaken || squeezed(prompt) === squeezed(awaited));
}

/**
 * Tries the field before any attachment, while an enabled Send proves that the page took the text.
 * Returns a test for that state, which also works on a page whose disabled class we do not know.
 */
export async function tryTyping(text: string, signal: AbortSignal): Promise<() => boolean> {
  requireSend();
  try {
    const hadDraft = !holds("");
    borrowField("");
    if (hadDraft) await until(() => sendState() === "disabled", 300, signal);

    const emptyLook = sendState() === "ready" ? sendLook() : undefined;
    const isTaken = () => holds(text) && sendState() === "ready" && sendLook() !== emptyLook;
    borrowField(text);
    if (!(await untilOrGate(isTaken, registerMs, signal))) {
      useInsertion();
      borrowField(text);
    }
    if (!(await untilOrGate(isTaken, registerMs, signal))) {
      const problem = "The message field did not take the prompt.";
      throw blame(
        holds(text) ? "send" : "composer",
        new VisionError("COMPOSER_NOT_FOUND", problem),
      );
    }
    const readyLook = sendLook();
    return () => sendState() === "ready" && (emptyLook === undefined || sendLook() === readyLook);
  } finally {
    returnField();
    // The page draws the field's change in a microtask, and until then Send looks enabled.
    await recall();
  }
}

export async function typePrompt(prompt: string, isSendReady: () => boolean, signal: AbortSignal) {
  borrowField(prompt);
  await Promise.resolve();
  if (await untilOrGate(() => holds(prompt) && isSendReady(), 5000, signal)) return;
  throw new VisionError("UPLOAD_PREVIEW_NOT_VERIFIED", "Send is no longer enabled.");
}
