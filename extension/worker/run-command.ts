import type { Call } from "../../shared/calls.ts";
import { chat, chatUrl } from "../../shared/chat.ts";
import type { Chunk, Turn } from "../../shared/commands.ts";
import { toFailure, VisionError } from "../../shared/errors.ts";
import type { Deadlines, WorkerRequest } from "../../shared/native.ts";
import { ownPage, pageToLookAt, repeating } from "./get-page.ts";
import { awakePages, showJobIn, type Caller, type Page } from "./pages.ts";
import { keepWorkTabDrawn, showWorkTab } from "./work-tab.ts";

/** After a failure nothing is known of the page, so the next turn starts from a fresh load. */
let needsLoad = false;

/** Runs one command in the work tab. The deadlines are here, as a hidden page's timers run late. */
export async function runCommand(
  { command, deadlines }: WorkerRequest,
  { chunks, onProgress, signal: cancelled }: Call,
): Promise<unknown> {
  const late = new AbortController();
  let stage: keyof typeof timeouts = command.type === "pick" ? "picking" : "opening";
  const giveUp = () => late.abort(timeouts[stage]());
  const total = setTimeout(giveUp, deadlines.total_ms);
  let idle: ReturnType<typeof setTimeout> | undefined;
  const caller: Caller = {
    signal: AbortSignal.any([cancelled, late.signal]),
    onLife() {
      clearTimeout(idle);
      // Before the send, each step of the page has a limit and an error of its own.
      if (stage === "answering") idle = setTimeout(giveUp, deadlines.idle_ms);
    },
    onProgress(progress) {
      if (progress.type === "sending") stage = "answering";
      caller.onLife();
      onProgress(progress);
    },
  };
  try {
    if (command.type === "turn")
      return await runTurn(command, chunks, deadlines, caller, () => stage === "answering");
    if (command.type !== "pick")
      return await repeating(async () => (await pageToLookAt(caller)).ask(command, caller), caller);
    const { page } = await repeating(() => ownPage(undefined, true, caller), caller);
    await showWorkTab();
    return await page.ask(command, caller);
  } finally {
    clearTimeout(total);
    clearTimeout(idle);
  }
}

const timeouts = {
  opening: () =>
    new VisionError(
      "BROWSER_DISCONNECTED",
      "The work tab did not get ready in time. Nothing was sent.",
    ),
  picking: () => new VisionError("CALIBRATION_CANCELLED", "Nobody clicked in time."),
  answering: () => new VisionError("RESPONSE_FINAL_TEXT_TIMEOUT", "No final answer came in time."),
};

async function runTurn(
  turn: Turn,
  chunks: Chunk[],
  deadlines: Deadlines,
  caller: Caller,
  hasSent: () => boolean,
): Promise<unknown> {
  if (turn.chat?.id === null)
    throw new VisionError("SESSION_CONTEXT_NOT_VERIFIED", "The site never showed this chat's id.");
  const url = turn.chat?.id ? chatUrl(turn.chat.id) : undefined;

  async function openChat(mustLoad: boolean): Promise<[Page, Turn]> {
    const { page, isFresh } = await ownPage(url, mustLoad, caller);
    await keepWorkTabDrawn();
    try {
      const opened = await page.ask({ type: "open_chat", chat: turn.chat }, caller);
      return [page, { ...turn, chat: turn.chat && chat.parse(opened) }];
    } catch (error) {
      // The start address is a second way to an empty chat.
      if (isFresh || !toFailure(error).code.startsWith("NEW_CONVERSATION")) throw error;
      return openChat(true);
    }
  }

  async function attempt(): Promise<unknown> {
    caller.onProgress({ type: "phase", phase: { step: "opening" } });
    try {
      // A saved chat is always loaded, because only then does the page ask the site for its history.
      const [page, checked] = await openChat(needsLoad || url !== undefined);
      await waitForOtherAnswers(deadlines.idle_ms, caller);
      showJobIn(page.tabId);
      const answer = await page.ask(checked, caller, chunks);
      needsLoad = false;
      return answer;
    } catch (error) {
      needsLoad = toFailure(error).not_generated !== true;
      throw error;
    } finally {
      showJobIn(undefined);
    }
  }
  return repeating(attempt, caller, hasSent);
}

/** The account has one generation at a time, and the user's own chats count. */
async function waitForOtherAnswers(ms: number, caller: Caller): Promise<void> {
  const isBusy = () => awakePages().some(({ generations }) => generations > 0);
  if (!isBusy()) return;
  caller.onProgress({ type: "phase", phase: { step: "own_chat" } });
  for (const end = Date.now() + ms; isBusy();) {
    caller.signal.throwIfAborted();
    if (Date.now() > end) {
      throw new VisionError("SITE_BUSY", "Another tab is receiving an answer. Nothing was sent.", {
        manual_action: "Ask again when the user's own chat in the DS-VISION window has its answer.",
      });
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}
