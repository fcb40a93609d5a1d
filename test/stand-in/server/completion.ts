import type { Script } from "../script.ts";
import { type StringKey, translate } from "../strings.ts";
import type { CompletionBody, Envelope } from "../wire.ts";
import { addMessage, addPrompt } from "./chats.ts";
import { fileRecord, findUploads } from "./files.ts";
import { startGeneration } from "./generation.ts";
import { biz, muted, type Response, send } from "./http.ts";
import type { Chat, Completion, State, Upload } from "./state.ts";
import { openStream } from "./stream.ts";

const errors: Record<NonNullable<Script["error"]>, (script: Script) => Envelope> = {
  muted: ({ muteUntil }) => muted(5, muteUntil),
  audit: () => biz(28, "ref file audit rejected"),
  quota: () => biz(29, "usage quota exceeded"),
  "invalid-token": () => ({ code: 40003, msg: "Authorization Failed (invalid token)", data: null }),
  banned: () => ({ code: 40012, msg: "User is banned", data: null }),
  "human-check": () => ({ code: 40303, msg: "Verification required", data: null }),
};

const hintTexts: Record<string, StringKey> = {
  parallel_chat_limit: "parallel",
  rate_limit_reached: "rateLimit",
  generation_timeout: "busy",
  expert_busy_use_default: "busy",
  generation_err: "unavailable",
  backend_err: "unavailable",
  context_length_exceeded: "lengthLimit",
  input_exceeds_limit: "lengthLimit",
  usage_quota_exceeded: "quota",
};

const firewallPage = "<!doctype html><title>Request blocked</title><h1>Request blocked</h1>";

/** The refusals that the site makes whatever the model would say. */
function standingRefusal(state: State, record: Completion, uploads: Upload[]): Script | undefined {
  const { mutedUntil, exhaustedUntil } = state.scenario.status;
  if (mutedUntil) return { error: "muted", muteUntil: mutedUntil };
  if (exhaustedUntil) return { hint: "usage_quota_exceeded" };
  if (record.refusedAsParallel) return { hint: "parallel_chat_limit" };
  if (uploads.some(({ outcome }) => outcome === "audit-refused")) return { error: "audit" };
  return undefined;
}

function refuseWithHint(state: State, chat: Chat, script: Script, response: Response) {
  const reason = script.hint!;
  const textKey = hintTexts[reason] ?? "sendFailed";
  const stream = openStream(response, script, state.scenario);
  stream.ready(chat.messages.length + 2, chat.modelType);
  stream.event("hint", {
    type: "error",
    content: script.hintText ?? translate(state.scenario, textKey),
    clear_response: true,
    finish_reason: reason,
  });
  return stream.close(textKey === "lengthLimit" ? "none" : "retry");
}

async function reply(state: State, body: CompletionBody, record: Completion, response: Response) {
  const { signal } = state.lifetime;
  const chat = state.chats.get(record.chatId);
  const uploads = findUploads(state, body.ref_file_ids);
  if (!chat) return biz(1, "invalid chat session id");
  if (uploads.length < body.ref_file_ids.length) return biz(9, "invalid ref file id");

  const answer = standingRefusal(state, record, uploads) ?? (await state.scenario.answer(record));
  const script = typeof answer === "string" ? { text: answer } : answer;
  if (signal.aborted) return void response.destroy();
  if (script.silence === "start") return;
  if (script.error) return errors[script.error](script);
  if (script.firewall) return send(response, script.firewall, "text/html", firewallPage);
  if (script.hint) return refuseWithHint(state, chat, script, response);

  const files = uploads.map(fileRecord);
  chat.modelType = record.modelType ?? chat.modelType;
  // A page that has not seen the latest messages starts a branch, as an edit does.
  chat.currentId = record.parentId;
  addPrompt(chat, record.prompt, files);
  const message = addMessage(chat, "ASSISTANT", [], {
    thinking_enabled: record.thinking,
    search_enabled: record.search,
  });
  const thinking = record.thinking ? (script.thinking ?? "Let me look at this.") : "";
  const turn = { chat, message, files, script: { ...script, thinking } };
  const generation = startGeneration(turn, state.scenario, signal, response);
  state.generations.set(chat.id, generation);
  await generation.ended;
}

export async function complete(state: State, body: CompletionBody, response: Response) {
  const { received, running } = state;
  const record: Completion = {
    prompt: body.prompt,
    images: findUploads(state, body.ref_file_ids).map(({ name, bytes, width, height }) => {
      return { name, bytes, width, height };
    }),
    index: received.completions.length,
    chatId: body.chat_session_id,
    parentId: body.parent_message_id,
    thinking: body.thinking_enabled,
    search: body.search_enabled,
    modelType: body.model_type,
    startedAt: performance.now(),
    refusedAsParallel: running.size > 0,
  };
  received.completions.push(record);
  received.maxConcurrent = Math.max(received.maxConcurrent, running.size + 1);
  if (!record.refusedAsParallel) running.add(record);
  try {
    return await reply(state, body, record, response);
  } finally {
    record.endedAt = performance.now();
    running.delete(record);
  }
}
