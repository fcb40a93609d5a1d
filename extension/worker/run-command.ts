import type { Call } from "../../shared/calls.ts";
import { chatUrl } from "../../shared/chat.ts";
import type { Chunk, Turn } from "../../shared/commands.ts";
import { toFailure, VisionError } from "../../shared/errors.ts";
import type { Deadlines, WorkerRequest } from "../../shared/native.ts";
import { occupancy } from "../tab-messages.ts";
import { isAnotherGenerating, type Caller, type Page } from "./pages.ts";
import {
  keepWorkTabDrawn,
  loadWorkPage,
  replaceWorkTab,
  showWorkTab,
  workPage,
  type WorkPage,
} from "./work-tab.ts";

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
    if (command.type === "turn") return await runTurn(command, chunks, deadlines, caller);
    if (command.type !== "pick") return await askAcrossLoads(command, caller);
    const page = await ownPage(undefined, true, caller);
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
): Promise<unknown> {
  const { chat } = turn;
  if (chat?.id === null)
    throw new VisionError("SESSION_CONTEXT_NOT_VERIFIED", "The site never showed this chat's id.");
  caller.onProgress({ type: "phase", phase: { step: "opening" } });
  try {
    // A saved chat is always loaded, because only then does the page ask the site for its history.
    let page = await ownPage(
      chat?.id ? chatUrl(chat.id) : undefined,
      needsLoad || chat !== undefined,
      caller,
    );
    await waitForUsersAnswer(page, deadlines.idle_ms, caller);
    await keepWorkTabDrawn();
    try {
      await page.ask({ type: "open_chat", chat }, caller);
    } catch (error) {
      // The start address is a second way to an empty chat.
      if (page.isFresh || !toFailure(error).code.startsWith("NEW_CONVERSATION")) throw error;
      page = await loadWorkPage(undefined, caller.signal);
      await page.ask({ type: "open_chat" }, caller);
    }
    const answer = await page.ask(turn, caller, chunks);
    needsLoad = false;
    return answer;
  } catch (error) {
    needsLoad = toFailure(error).not_generated !== true;
    throw error;
  }
}

/** The account has one generation at a time, and the user's own chats count. */
async function waitForUsersAnswer(page: Page, ms: number, caller: Caller): Promise<void> {
  if (!isAnotherGenerating(page)) return;
  caller.onProgress({ type: "phase", phase: { step: "own_chat" } });
  for (const end = Date.now() + ms; isAnotherGenerating(page);) {
    caller.signal.throwIfAborted();
    if (Date.now() > end) {
      throw new VisionError("SITE_BUSY", "Another tab is receiving an answer. Nothing was sent.", {
        manual_action: "Ask again when the user's own chat in the DS-VISION window has its answer.",
      });
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** A page that the user is not using: the work tab's, loaded afresh if `mustLoad`, or a new tab's. */
async function ownPage(
  url: string | undefined,
  mustLoad: boolean,
  caller: Caller,
): Promise<WorkPage> {
  const { signal } = caller;
  let page = await workPage(signal);
  const state = page.isFresh
    ? "free"
    : occupancy.parse(await askAcrossLoads({ type: "occupancy" }, caller));
  if (state === "user") return replaceWorkTab(url, signal);
  if (!page.isFresh) page = await workPage(signal);
  const isWhereWanted = !mustLoad || (page.isFresh && !url);
  return state === "gate" || isWhereWanted ? page : loadWorkPage(url, signal);
}

/** For commands that are safe to repeat: the page may be replaced under them, as a sign-in does. */
async function askAcrossLoads(
  command: Parameters<WorkPage["ask"]>[0],
  caller: Caller,
): Promise<unknown> {
  for (let attempt = 1; ; attempt++) {
    const page = await workPage(caller.signal);
    try {
      return await page.ask(command, caller);
    } catch (error) {
      if (
        attempt === 3 ||
        caller.signal.aborted ||
        toFailure(error).code !== "BROWSER_DISCONNECTED"
      )
        throw error;
    }
  }
}
