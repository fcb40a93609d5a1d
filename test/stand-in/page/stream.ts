import { createParser } from "eventsource-parser";
import type { StringKey } from "../strings.ts";
import { type Message, type Patch, patcher, resumeHeader } from "../wire.ts";
import { call } from "./network.ts";
import { sleep, state, t, update, type View } from "./store.ts";

type EventData = Patch & { content: string; request_message_id: number };

const errorTexts: Record<number, StringKey> = { 28: "audit", 29: "quota" };

function unpack(data: string) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return JSON.parse(new TextDecoder().decode(bytes)) as [string | null, EventData];
}

function showAnswer(view: View, message: Message) {
  const prompt = view.rows.findLast((row) => row.message.role === "USER")!;
  prompt.message.message_id = message.parent_id!;
  const others = view.rows.filter(({ key }) => key !== message.message_id);
  update(view, { rows: [...others, { key: message.message_id, message }] });
}

/** A problem shows beside the answer if there is one, and otherwise on the prompt's row. */
function showHint(view: View, hint: string) {
  const row = view.rows.at(-1)!;
  if (row.message.status === "WIP") row.message.status = "INCOMPLETE";
  update(row, { hint });
}

export const lastAnswerRef = (view: View) => ({
  chat_session_id: view.id,
  message_id: view.rows.at(-1)?.key,
});

/** Makes a streaming request and draws what comes, through any reconnection, to its end. */
export async function follow(view: View, endpoint: string, body: object): Promise<void> {
  const root: { response?: Message } = {};
  const apply = patcher(root);
  let isClosed = false;
  const parser = createParser({
    onEvent({ event, data: text }) {
      const [name, data] =
        event === "packed" ? unpack(text) : [event, JSON.parse(text) as EventData];
      if (name === "ready") update(view, { phase: "generating" });
      if (name === "close") isClosed = true;
      if (name === "hint") showHint(view, data.content);
      if (name === "title") {
        update(state, { sidebar: [{ id: view.id!, title: data.content }, ...state.sidebar] });
      }
      if (name) return;
      apply(data);
      showAnswer(view, root.response!);
    },
  });
  const { status, code, data, headers } = await call<Message>(endpoint, {
    body,
    onText: (more) => parser.feed(more),
    isDone: () => isClosed && endpoint === "chat/resume_stream",
  });

  const resumeAfter = headers.get(resumeHeader);
  if (status === 0 && root.response && resumeAfter !== "never") {
    await sleep(Number(resumeAfter));
    return resume(view);
  }
  if (code === 22) showAnswer(view, data!);
  else if (code) showHint(view, t(errorTexts[code] ?? "sendFailed"));
  else if (status !== 200) showHint(view, t("network"));
  update(view, { phase: "idle" });
}

export const resume = (view: View) => follow(view, "chat/resume_stream", lastAnswerRef(view));
