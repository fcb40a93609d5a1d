import { randomUUID } from "node:crypto";
import { branch, type FileRecord, type Fragment, type Message } from "../wire.ts";
import { biz, epochSeconds, ok } from "./http.ts";
import type { Chat, State } from "./state.ts";

export function createSession(state: State) {
  const id = randomUUID();
  const chat = { id, title: null, modelType: "default", messages: [], currentId: null };
  state.chats.set(id, chat);
  return ok({ chat_session: sessionRecord(chat), ttl_seconds: 259_200 });
}

export function sessionRecord(chat: Chat) {
  return {
    id: chat.id,
    title: chat.title,
    title_type: chat.title ? "SYSTEM" : "WIP",
    agent: "chat",
    model_type: chat.modelType,
    version: chat.messages.length,
    current_message_id: chat.currentId,
    pinned: false,
    updated_at: epochSeconds(),
  };
}

/** Adds a message under the chat's current one. */
export function addMessage(chat: Chat, role: Message["role"], fragments: Fragment[], more = {}) {
  const message = {
    message_id: chat.messages.length + 1,
    parent_id: chat.currentId,
    role,
    status: "FINISHED",
    fragments,
    model: "",
    ban_edit: false,
    ban_regenerate: false,
    incomplete_message: null,
    accumulated_token_usage: 0,
    inserted_at: epochSeconds(),
    has_pending_fragment: false,
    ...more,
  };
  chat.messages.push(message);
  chat.currentId = message.message_id;
  return message;
}

export function addPrompt(chat: Chat, content: string, files: FileRecord[] = []) {
  const attached = files.length > 0 ? [{ id: 1, type: "FILE", files }] : [];
  addMessage(chat, "USER", [...attached, { id: attached.length + 1, type: "REQUEST", content }]);
}

export function history(state: State, query: URLSearchParams) {
  const chat = state.chats.get(query.get("chat_session_id")!);
  if (!chat) return biz(1, "invalid chat session id");
  const cached = state.scenario.history === "MERGE" ? Number(query.get("cache_version")) : 0;
  return ok({
    chat_session: sessionRecord(chat),
    chat_messages: chat.messages.slice(cached),
    cache_control: cached ? "MERGE" : "REPLACE",
    cache_reset_at: Math.floor(epochSeconds()),
  });
}

export const usedChats = (state: State) =>
  [...state.chats.values()].filter(({ messages }) => messages.length > 0);

/** Changes stored chats as the user would from another device: an open page is not told. */
export function chatEditor(state: State) {
  function get(id: string) {
    const chat = state.chats.get(id);
    if (!chat) throw new Error(`The stand-in has no chat ${id}.`);
    return chat;
  }
  const addAnswer = (chat: Chat, content: string) =>
    void addMessage(chat, "ASSISTANT", [{ id: 2, type: "RESPONSE", content }]);

  return {
    get,
    list: () => usedChats(state),
    delete: (id: string) => void state.chats.delete(get(id).id),

    /** Adds a turn at the end. */
    continue(id: string, prompt: string, answer: string) {
      addPrompt(get(id), prompt);
      addAnswer(get(id), answer);
    },

    /** Branches at a turn (by default the last): a new answer, to a new prompt if one is given. */
    edit(id: string, change: { turn?: number; prompt?: string; answer: string }) {
      const chat = get(id);
      const prompts = branch(chat.messages, chat.currentId).filter(({ role }) => role === "USER");
      const old = prompts.at(change.turn ?? -1)!;
      chat.currentId = change.prompt ? old.parent_id : old.message_id;
      if (change.prompt) addPrompt(chat, change.prompt, old.fragments[0]?.files);
      addAnswer(chat, change.answer);
    },
  };
}
