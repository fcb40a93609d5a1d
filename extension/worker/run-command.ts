import { chatUrl } from "../../shared/chat.ts";
import type { Chunk, Command, Progress, Turn } from "../../shared/commands.ts";
import { toFailure, VisionError } from "../../shared/errors.ts";
import type { Deadlines } from "../../shared/native.ts";
import { occupancy } from "../tab-messages.ts";
import { isAnotherGenerating, type Errand, type Page } from "./pages.ts";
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
  { command, chunks, deadlines }: { command: Command; chunks: Chunk[]; deadlines: Deadlines },
  onProgress: (progress: Progress) => void,
  cancelled: AbortSignal,
): Promise<unknown> {
  const late = new AbortController();
  let stage: keyof typeof timeouts = command.type === "pick" ? "picking" : "opening";
  const giveUp = () => late.abort(timeouts[stage]());
  const total = setTimeout(giveUp, deadlines.total_ms);
  let idle: ReturnType<typeof setTimeout> | undefined;
  const errand: Errand = {
    signal: AbortSignal.any([cancelled, late.signal]),
    onLife() {
      clearTimeout(idle);
      // Before the send, each step of the page has a limit and an error of its own.
      if (stage === "answering") idle = setTimeout(giveUp, deadlines.idle_ms);
    },
    onProgress(progress) {
      if (progress.type === "sending") stage = "answering";
      errand.onLife();
      onProgress(progress);
    },
  };
  try {
    if (command.type === "turn") return await runTurn(command, chunks, deadlines, errand);
    if (command.type !== "pick") return await askAcrossLoads(command, errand);
    const page = await ownPage(undefined, true, errand);
    await showWorkTab();
    return await page.ask(command, errand);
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
  errand: Errand,
): Promise<unknown> {
  const { chat } = turn;
  if (chat?.id === null)
    throw new VisionError("SESSION_CONTEXT_NOT_VERIFIED", "The site never showed this chat's id.");
  errand.onProgress({ type: "phase", phase: "opening a chat" });
  try {
    // A saved chat is always loaded, because only then does the page ask the site for its history.
    let page = await ownPage(
      chat?.id ? chatUrl(chat.id) : undefined,
      needsLoad || chat !== undefined,
      errand,
    );
    await waitForUsersAnswer(page, deadlines.idle_ms, errand);
    await keepWorkTabDrawn();
    try {
      await page.ask({ type: "open_chat", chat }, errand);
    } catch (error) {
      // The start address is a second way to an empty chat.
      if (page.isFresh || !toFailure(error).code.startsWith("NEW_CONVERSATION")) throw error;
      page = await loadWorkPage(undefined, errand.signal);
      await page.ask({ type: "open_chat" }, errand);
    }
    const answer = await page.ask(turn, errand, chunks);
    needsLoad = false;
    return answer;
  } catch (error) {
    needsLoad = toFailure(error).not_generated !== true;
    throw error;
  }
}

/** The account has one generation at a time, and the user's own chats count. */
async function waitForUsersAnswer(page: Page, ms: number, errand: Errand): Promise<void> {
  if (!isAnotherGenerating(page)) return;
  errand.onProgress({ type: "phase", phase: "waiting for the user's own chat" });
  for (const end = Date.now() + ms; isAnotherGenerating(page);) {
    errand.signal.throwIfAborted();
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
  errand: Errand,
): Promise<WorkPage> {
  const { signal } = errand;
  let page = await workPage(signal);
  const state = page.isFresh
    ? "free"
    : occupancy.parse(await askAcrossLoads({ type: "occupancy" }, errand));
  if (state === "user") return replaceWorkTab(url, signal);
  if (!page.isFresh) page = await workPage(signal);
  const isWhereWanted = !mustLoad || (page.isFresh && !url);
  return state === "gate" || isWhereWanted ? page : loadWorkPage(url, signal);
}

/** For commands that are safe to repeat: the page may be replaced under them, as a sign-in does. */
async function askAcrossLoads(
  command: Parameters<WorkPage["ask"]>[0],
  errand: Errand,
): Promise<unknown> {
  for (let attempt = 1; ; attempt++) {
    const page = await workPage(errand.signal);
    try {
      return await page.ask(command, errand);
    } catch (error) {
      if (
        attempt === 3 ||
        errand.signal.aborted ||
        toFailure(error).code !== "BROWSER_DISCONNECTED"
      )
        throw error;
    }
  }
}
