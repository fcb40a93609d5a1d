import { VisionError } from "../../../shared/errors.ts";
import { findComposer } from "../find.ts";
import { requireComposer, untilOrGate } from "../gates.ts";
import { memory, remember } from "../memory.ts";
import { requireSend, sendLook, sendState } from "../send-button.ts";
import { until } from "../until.ts";
import { openNewChat } from "./open-chat.ts";

const registerMs = 1500;

/** A textarea holds line ends as LF, and the page trims what it sends. */
export const asTyped = (text: string): string => text.replace(/\r\n?/g, "\n").trim();
const startOf = (text: string) => text.slice(0, 200);

/** Text in the message field that we did not type. */
export function foreignDraft(): string | undefined {
  const text = findComposer()?.value ?? "";
  return text.trim() && startOf(text) !== memory.typed ? text : undefined;
}

/** Pasting would turn a long text into an attachment, so the value is set as typing would set it. */
function setText(text: string): void {
  const composer = requireComposer();
  composer.value = text;
  composer.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
}

/**
 * Types the prompt, with an enabled Send as the proof that the page took it. Returns a test for
 * that state, which also works on a page whose disabled class we do not know.
 */
export async function typePrompt(prompt: string, signal: AbortSignal): Promise<() => boolean> {
  requireSend();
  // The site keeps drafts, so even a tab that we have just opened can show one of the user's.
  await remember({ setAside: foreignDraft() ?? "", typed: startOf(prompt) });
  if (requireComposer().value) {
    setText("");
    await until(() => sendState() === "disabled", 300, signal);
  }

  const emptyLook = sendState() === "ready" ? sendLook() : undefined;
  const isTaken = () =>
    findComposer()?.value === prompt && sendState() === "ready" && sendLook() !== emptyLook;
  setText(prompt);
  if (!(await untilOrGate(isTaken, registerMs, signal))) {
    requireComposer().select();
    document.execCommand("insertText", false, prompt);
    if (!(await untilOrGate(isTaken, registerMs, signal))) {
      throw new VisionError("COMPOSER_NOT_FOUND", "The message field did not take the prompt.");
    }
  }
  const readyLook = sendLook();
  return () => sendState() === "ready" && (emptyLook === undefined || sendLook() === readyLook);
}

/** The page may have remounted the field, or the user typed in it, while the images uploaded. */
export async function keepPrompt(prompt: string, signal: AbortSignal): Promise<void> {
  if (requireComposer().value === "") setText(prompt);
  if (await untilOrGate(() => findComposer()?.value === prompt, registerMs, signal)) return;
  throw new VisionError("DRAFT_IN_THE_WAY", "Someone typed in the work tab during the turn.");
}

/** Takes out a prompt that was not sent, and puts back the draft that was set aside for it. */
export async function restoreDraft(
  prompt: string,
  wasNewChat: boolean,
  signal: AbortSignal,
): Promise<void> {
  if (findComposer()?.value === prompt) setText("");
  if (!memory.setAside) return;
  if (wasNewChat) await openNewChat(signal);
  if (findComposer()?.value === "") setText(memory.setAside);
}
