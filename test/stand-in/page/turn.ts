import type { CompletionBody, Message } from "../wire.ts";
import { chatPath, remember, takeSession } from "./navigation.ts";
import { call, challenge } from "./network.ts";
import {
  draft,
  type Row,
  setDraft,
  settings,
  state,
  t,
  toast,
  update,
  type View,
} from "./store.ts";
import { follow, lastAnswerRef } from "./stream.ts";

const promptLimit = 40_000;

let lastLocalKey = 0;

export function canSend() {
  const { chips, phase } = state.view;
  const hasContent = draft().trim() !== "" || chips.length > 0;
  return phase === "idle" && hasContent && chips.every((chip) => chip.state === "ready");
}

async function submit(view: View, row: Row, action: CompletionBody["action"]) {
  const [files, prompt] = row.message.fragments;
  const fileIds = files!.files!.map(({ id }) => id);
  const lies = new Set(settings.lies);
  const { deepThink, search } = state.toggles;
  update(row, { hint: undefined });
  update(view, { phase: "submitted" });
  const [id] = await Promise.all([view.id ?? takeSession(), challenge("chat/completion")]);
  if (!view.id && id && view === state.view) history.pushState(null, "", chatPath(id));
  update(view, { id });
  await follow(view, "chat/completion", {
    chat_session_id: id!,
    parent_message_id: row.message.parent_id,
    model_type: row.message.parent_id === null ? view.modelType : null,
    prompt: prompt!.content!,
    ref_file_ids: lies.has("file") ? fileIds.slice(0, -1) : fileIds,
    thinking_enabled: deepThink && !lies.has("deepThink"),
    search_enabled: search || lies.has("search"),
    action,
    preempt: false,
  } satisfies CompletionBody);
  remember(view);
}

export function send() {
  const { view } = state;
  const prompt = draft().trim();
  if (view.chips.some(({ problem }) => problem)) return toast(t("removeFailed"));
  if (!canSend()) return;
  if (prompt.length > promptLimit) {
    return toast(t("tooLong", String(Math.ceil((prompt.length / promptLimit - 1) * 100))));
  }
  const key = (lastLocalKey -= 2);
  const message: Message = {
    message_id: key,
    parent_id: view.rows.findLast((row) => row.message.role === "ASSISTANT")?.key ?? null,
    role: "USER",
    status: "FINISHED",
    fragments: [
      { id: 1, type: "FILE", files: view.chips.map(({ record }) => record!) },
      { id: 2, type: "REQUEST", content: prompt },
    ],
  };
  const row: Row = { key, message, retry: () => void submit(view, row, "retry") };
  setDraft("");
  update(view, { rows: [...view.rows, row], chips: [] });
  void submit(view, row, null);
}

export const stop = () => void call("chat/stop_stream", { body: lastAnswerRef(state.view) });

export function continueAnswer() {
  const { view } = state;
  update(view, { phase: "submitted" });
  void follow(view, "chat/continue", { ...lastAnswerRef(view), fallback_to_resume: true });
}
