import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../../jobs/job.ts";
import { lookAt } from "./look.ts";
import type { Gate } from "./in-page/gate.ts";
import type { AgentWindow } from "./window.ts";

const gateNames: Record<Gate, string> = {
  sign_in: "a sign-in form",
  captcha: "a captcha",
  permission: "a permission prompt",
};

/** Between the steps of a sign-in a page can look clear for an instant. */
const clearLooksNeeded = 3;
const lookEveryMs = 300;

export function describeGate(gate: Gate, window: AgentWindow): string {
  const { host } = new URL(window.page().url());
  return `The agent's browser shows ${gateNames[gate]}${host && ` on ${host}`}.`;
}

/** The gate that is still there after `ms`, or nothing once the page has stayed clear. */
export async function watchGate(
  window: AgentWindow,
  known: Gate,
  ms: number,
  signal: AbortSignal,
): Promise<Gate | undefined> {
  const deadline = performance.now() + ms;
  let gate = known;
  for (let clearLooks = 0; window.browser.isConnected();) {
    // A page that cannot be read is not known to be clear.
    const found = await lookAt(window.page()).then(
      (look) => look.gate,
      () => gate,
    );
    gate = found ?? gate;
    clearLooks = found ? 0 : clearLooks + 1;
    if (clearLooks === clearLooksNeeded) return undefined;
    if (found && performance.now() >= deadline) break;
    await sleep(lookEveryMs, undefined, { signal });
  }
  return gate;
}

/**
 * Asks the user, where the host can, until they have dealt with the gate or given up. Their word
 * alone does not return control: the page is checked again.
 */
export async function askUser(
  window: AgentWindow,
  known: Gate,
  { confirm, signal }: Job,
): Promise<Gate | "gave up" | undefined> {
  let gate: Gate | undefined = known;
  for (let asked = 0; confirm && gate && asked < 3 && window.browser.isConnected(); asked++) {
    const message = `${asked > 0 ? "Not done yet. " : ""}${describeGate(gate, window)} Deal with it in that window, then accept to let the agent continue. Decline to close the browser.`;
    signal.throwIfAborted();
    const accepted = await Promise.race([
      confirm(message).catch(() => undefined),
      once(signal, "abort").then(() => undefined),
      window.closed,
    ]);
    if (accepted === undefined) break;
    if (!accepted) return "gave up";
    gate = await watchGate(window, gate, 1000, signal);
  }
  return gate;
}
