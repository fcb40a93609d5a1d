import type { Occupancy } from "../tab-messages.ts";
import { parts } from "./controls.ts";
import { findGate } from "./gates.ts";
import { memory } from "./memory.ts";
import { currentChatId } from "./rows.ts";
import { sendState } from "./send-button.ts";
import { countChips, countOwnChips } from "./turn/attach.ts";
import { foreignDraft } from "./turn/draft.ts";

/** A user who touched a sign-in page this recently may be waiting for a code. */
const signingInMs = 5 * 60 * 1000;

let touchedAt = -Infinity;

export function watchUser(): void {
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, ({ isTrusted }) => isTrusted && (touchedAt = performance.now()), true);
  }
}

/** `isLeftOver`: our last turn failed here, so an attachment or an answer under way may be its own. */
export function occupancyOf(isLeftOver: boolean): Occupancy {
  const gate = findGate();
  if (gate?.code === "HUMAN_CHECK_REQUIRED") return "gate";
  if (gate)
    return gate.code === "LOGIN_OR_COMPOSER_NOT_VERIFIED" &&
      performance.now() - touchedAt < signingInMs
      ? "gate"
      : "free";

  const draft = foreignDraft();
  const chatId = currentChatId();
  const isUsers =
    (draft !== undefined && draft !== memory.setAside) ||
    (chatId !== undefined && chatId !== memory.ownChat) ||
    document.querySelector(parts.editBox) !== null ||
    (!isLeftOver && (countChips() > countOwnChips() || sendState() === "busy"));
  return isUsers ? "user" : "free";
}
