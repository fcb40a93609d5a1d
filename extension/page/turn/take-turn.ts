import { keptAnswerLength } from "../../../shared/chat.ts";
import type { Answer, Progress, Turn } from "../../../shared/commands.ts";
import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { requireComposer } from "../gates.ts";
import { remember } from "../memory.ts";
import { keepStreamShape } from "../report.ts";
import { currentChatId } from "../rows.ts";
import { requireSend } from "../send-button.ts";
import { attach, countChips, countOwnChips, removeChips } from "./attach.ts";
import { capture, type Captured } from "./capture.ts";
import { requestFault, type Completion } from "./check-request.ts";
import { asTyped, keepPrompt, typePrompt } from "./draft.ts";
import { followStream } from "./follow-stream.ts";
import { chooseVision, isOn, setToggles } from "./modes.ts";
import { watchRows } from "./shown-answer.ts";
import type { Traces } from "./tidy.ts";
import { watchToasts } from "./toasts.ts";

/** One message and its answer, in the chat that is open. It notes what it changes in `traces`. */
export async function takeTurn(
  turn: Turn,
  files: File[],
  traces: Traces,
  tell: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Answer> {
  const prompt = asTyped(turn.prompt);
  requireComposer();
  await clearOwnChips(signal);
  const choseVision = !turn.chat && (await chooseVision(signal));
  await setToggles(traces.flipped, signal);
  traces.prompt = prompt;
  const isSendReady = await typePrompt(prompt, signal);
  tell({ type: "phase", phase: { step: "uploading" } });
  traces.hasChips = files.length > 0;
  await attach(files, isSendReady, signal);
  await keepPrompt(prompt, signal);
  // The site can reset a toggle when files are attached.
  if (isOn("deep_think") === false || isOn("search")) await setToggles(traces.flipped, signal);

  // Before the click: a short answer is over in under a second.
  const watch = {
    exchange: followStream(signal),
    readRows: watchRows(turn.chat?.last_message_id ?? 0),
    newToast: watchToasts(),
    faultOf: (sent: Completion) => requestFault(sent, turn, choseVision),
  };
  signal.throwIfAborted();
  // A click on anything but the enabled arrow would do nothing, or stop another answer.
  if (!isSendReady())
    throw new VisionError("UPLOAD_PREVIEW_NOT_VERIFIED", "Send is no longer enabled.");
  keepStreamShape(watch.exchange);
  traces.exchange = watch.exchange;
  tell({ type: "sending" });
  requireSend().click();
  tell({ type: "phase", phase: { step: "waiting" } });

  const captured = await capture(watch, signal);
  const { request } = watch.exchange;
  const id = request?.chat_session_id ?? currentChatId() ?? null;
  void remember({ ownChat: id ?? "" });
  return {
    text: captured.text,
    warnings: warningsOf(captured, request),
    chat: {
      first_prompt: prompt,
      image_count: files.length,
      ...turn.chat,
      id,
      last_message_id: captured.messageId ?? null,
      last_answer: captured.text.slice(-keptAnswerLength).toWellFormed(),
    },
  };
}

async function clearOwnChips(signal: AbortSignal): Promise<void> {
  if (countChips() === countOwnChips()) await removeChips(signal);
  if (countChips() > 0)
    throw new VisionError(
      "DRAFT_IN_THE_WAY",
      "The message box holds attachments that are not ours.",
    );
}

function warningsOf({ source }: Captured, request: Completion | undefined): Warning[] {
  const warnings: [boolean | undefined, code: string, message: string][] = [
    [
      source === "page",
      "ANSWER_READ_FROM_DOM",
      "The site's stream could not be read, so the answer was taken from the page. It may have lost markup, and a refusal in unknown words would look like an answer.",
    ],
    [
      request?.thinking_enabled === undefined,
      "REQUEST_NOT_OBSERVED",
      "The page's request was not seen, so the images and DeepThink were checked only on the page.",
    ],
    [
      request?.search_enabled,
      "SEARCH_WAS_ON",
      "The page sent the message with Search on, so the answer may draw on the web.",
    ],
  ];
  return warnings.filter(([applies]) => applies).map(([, code, message]) => ({ code, message }));
}
