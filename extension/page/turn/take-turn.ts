import type { Call } from "../../../shared/calls.ts";
import { keptAnswerLength } from "../../../shared/chat.ts";
import type { Answer, Turn } from "../../../shared/commands.ts";
import type { Warning } from "../../../shared/warning.ts";
import { VisionError } from "../../../shared/errors.ts";
import { dropIfPicked, takeDropWarnings } from "../calibration/drop.ts";
import { ownChips, removeOwnChips } from "../chips.ts";
import { acceptFieldText } from "../field.ts";
import { requireComposer } from "../gates.ts";
import { remember } from "../memory.ts";
import { taken } from "../occupancy.ts";
import { keepStreamShape } from "../report.ts";
import { currentPlace, startPlace } from "../rows.ts";
import { requireSend } from "../send-button.ts";
import { until } from "../until.ts";
import { models } from "../wire/models.ts";
import { attach } from "./attach.ts";
import { capture, type Captured } from "./capture.ts";
import { requestFault, type Completion } from "./check-request.ts";
import { asTyped, expectSend, returnField, tryTyping, typePrompt } from "./draft.ts";
import { followStream } from "./follow-stream.ts";
import { guardTurn } from "./guard.ts";
import { followOwnChat } from "./own-chat.ts";
import { forgetOwnPrompt, noteOwnTurn } from "./own-turns.ts";
import { watchRows } from "./shown-answer.ts";
import { stopButton, type Traces } from "./tidy.ts";
import { watchToasts } from "./toasts.ts";
import { isOn, restoreToggles, setForTurn } from "./toggles.ts";
import { chooseVision } from "./vision.ts";

/** Gets the page to where one click sends the message. Returns whether it chose a vision mode. */
async function prepare(turn: Turn, files: File[], { signal, onProgress }: Call): Promise<boolean> {
  await removeOwnChips(signal);
  if (ownChips().length > 0)
    throw new VisionError("DRAFT_IN_THE_WAY", "An earlier job's images are in the message box.");
  const choseVision = !turn.chat && (await chooseVision(signal));
  await setForTurn("deep_think", signal);
  await setForTurn("search", signal);
  const isSendReady = await tryTyping(turn.prompt, signal);
  signal.throwIfAborted();
  onProgress({ type: "phase", phase: { step: "uploading" } });
  await attach(files, isSendReady, signal);
  // The site can reset a toggle when files are attached.
  if (isOn("deep_think") === false) await setForTurn("deep_think", signal);
  if (isOn("search")) await setForTurn("search", signal);
  signal.throwIfAborted();
  await typePrompt(turn.prompt, isSendReady, signal);
  return choseVision;
}

/** One message and its answer, in the chat that is open. */
export async function takeTurn(
  asked: Turn,
  files: File[],
  traces: Traces,
  call: Call,
): Promise<Answer> {
  const { signal, onProgress } = call;
  const prompt = asTyped(asked.prompt);
  const [turn, chatId] = [{ ...asked, prompt }, asked.chat?.id ?? undefined];
  requireComposer();
  if (currentPlace() !== (chatId ?? startPlace)) throw taken();
  acceptFieldText();
  const guard = guardTurn(signal);
  const choseVision = await prepare(turn, files, { ...call, signal: guard.signal });
  guard.release();

  // Before the click: a short answer is over in under a second.
  const exchange = followStream(traces.over.signal);
  const watch = {
    exchange,
    chat: followOwnChat(exchange, chatId, traces.over.signal),
    readRows: watchRows(turn.chat?.last_message_id ?? 0),
    newToast: watchToasts(),
    faultOf: (sent: Completion) => requestFault(sent, turn, choseVision),
  };
  const send = requireSend();
  keepStreamShape(exchange);
  if (chatId) noteOwnTurn(chatId, prompt);
  expectSend(prompt);
  traces.sent = { ...watch, isFollowup: chatId !== undefined };
  onProgress({ type: "sending" });
  send.click();
  onProgress({ type: "phase", phase: { step: "waiting" } });
  // The page has now read the field and the toggles. If the turn ends first, tidying does this.
  until(() => exchange.request ?? stopButton(), Infinity, signal).then(
    () => {
      returnField();
      void remember({ ownChat: watch.chat.id() ?? "" });
      return restoreToggles();
    },
    () => undefined,
  );

  const captured = await capture(watch, signal);
  if (chatId) forgetOwnPrompt(chatId, prompt);
  if (exchange.request?.search_enabled) dropIfPicked("search");
  const missedVision = !chatId && !choseVision && models.offerVision === true;
  return {
    text: captured.text,
    warnings: [...warningsOf(captured, exchange.request, missedVision), ...takeDropWarnings()],
    chat: {
      first_prompt: prompt,
      image_count: files.length,
      ...turn.chat,
      id: watch.chat.id() ?? null,
      last_message_id: captured.messageId ?? null,
      last_answer: captured.text.slice(-keptAnswerLength).toWellFormed(),
    },
  };
}

function warningsOf(
  { source }: Captured,
  request: Completion | undefined,
  missedVision: boolean,
): Warning[] {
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
    [
      missedVision,
      "VISION_MODE_NOT_CHOSEN",
      "The site offers a Vision mode that was not found in time, so the model may have seen only the images' text. If this recurs, run `ds-vision --calibrate`.",
    ],
  ];
  return warnings.filter(([applies]) => applies).map(([, code, message]) => ({ code, message }));
}
