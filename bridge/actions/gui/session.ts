import { isDeepStrictEqual } from "node:util";
import { VisionError } from "../../../shared/errors.ts";
import type { GuiSettings } from "../../store/opt-in-settings.ts";
import type { Gate } from "./in-page/gate.ts";
import type { Snapshot } from "./snapshot.ts";
import { openWindow, type AgentWindow } from "./window.ts";

/** One opening of the agent's browser. */
export interface Session {
  window: AgentWindow;
  /** As they were at the opening. */
  settings: GuiSettings;
  steps: number;
  /** The one that the next action must name. */
  snapshot?: Snapshot;
  /** Set while the user has control. */
  gate?: Gate;
  isOutOfTime?: true;
}

/** One browser for each data folder that this process serves. */
const sessions = new Map<string, Session>();

export async function openSession(dataDir: string, settings: GuiSettings): Promise<Session> {
  const known = sessions.get(dataDir);
  if (known && isUsable(known, settings)) return known;
  await closeSession(dataDir);

  const window = await openWindow(settings.allowed_hosts);
  const session: Session = { window, settings, steps: 0 };
  sessions.set(dataDir, session);
  const timer = setTimeout(() => {
    session.isOutOfTime = true;
    void window.browser.close();
  }, settings.max_minutes * 60_000);
  void window.closed.then(() => clearTimeout(timer));
  return session;
}

function isUsable({ window, settings, isOutOfTime }: Session, current: GuiSettings): boolean {
  return window.browser.isConnected() && !isOutOfTime && isDeepStrictEqual(settings, current);
}

export function currentSession(dataDir: string, settings: GuiSettings): Session {
  const session = sessions.get(dataDir);
  if (!session) throw new VisionError("GUI_NOT_OPEN", "The browser is not open.");
  if (isUsable(session, settings)) return session;
  refuseOutOfTime(session);
  const problem = session.window.browser.isConnected()
    ? "The gui settings have changed since the browser was opened."
    : "The browser's window was closed.";
  throw new VisionError("GUI_NOT_OPEN", problem);
}

export function refuseOutOfTime({ isOutOfTime, settings }: Session): void {
  if (!isOutOfTime) return;
  const message = `The browser was closed after ${settings.max_minutes} minutes (gui.max_minutes).`;
  throw new VisionError("GUI_LIMIT_REACHED", message);
}

export async function closeSession(dataDir: string): Promise<void> {
  const session = sessions.get(dataDir);
  sessions.delete(dataDir);
  await session?.window.browser.close();
}

export function countStep(session: Session): void {
  const limit = session.settings.max_steps;
  if (++session.steps <= limit) return;
  throw new VisionError("GUI_LIMIT_REACHED", `All ${limit} steps (gui.max_steps) are used.`);
}

export function setGate(session: Session, gate: Gate | undefined): void {
  // What a page logged while the user had it may repeat what they typed.
  if (session.gate) session.window.takeProblems();
  session.gate = gate;
  session.snapshot = undefined;
  session.window.dialogs.answer = gate ? "leave to the user" : "dismiss";
}
