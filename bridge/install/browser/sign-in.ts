import { setTimeout as sleep } from "node:timers/promises";
import { inspection } from "../../../shared/commands.ts";
import { cancellation, fromFailure, toFailure, type Failure } from "../../../shared/errors.ts";
import { askHost } from "../../socket/client.ts";
import type { Visit } from "./open-window.ts";

/** What would stop a question now. */
export async function findGate(visit: Visit): Promise<Failure | undefined> {
  return askHost({ type: "look", what: "inspect" }, visit).then(
    (seen) => inspection.parse(seen).gate,
    toFailure,
  );
}

export async function waitForSignIn(visit: Visit): Promise<void> {
  const waitsForPerson = ["LOGIN_OR_COMPOSER_NOT_VERIFIED", "HUMAN_CHECK_REQUIRED"];
  for (let hasAsked = false; ; hasAsked = true) {
    const gate = await findGate(visit);
    if (visit.signal.aborted) throw cancellation();
    if (gate?.code === "BROWSER_NOT_RUNNING") throw fromFailure(gate);
    // On the way through a sign-in the tab also shows pages that are neither the form nor the chat.
    if (
      !gate ||
      !(waitsForPerson.includes(gate.code) || (hasAsked && gate.code === "COMPOSER_NOT_FOUND"))
    )
      return;
    if (!hasAsked) visit.say("Sign in to DeepSeek in the window. Waiting for you…");
    await sleep(500);
  }
}
