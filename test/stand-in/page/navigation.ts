import { branch, type Message } from "../wire.ts";
import { call } from "./network.ts";
import { newView, settings, state, store, stored, t, toast, update, type View } from "./store.ts";
import { resume } from "./stream.ts";

interface Session {
  id: string;
  title: string | null;
  model_type: string;
  current_message_id: number | null;
}

interface Status {
  mute: { mute_until: number } | null;
  quotas: { msg: string | null; alert: string | null }[];
}

export const chatPath = (id: string) => `/a/chat/s/${id}`;

async function createSession() {
  const { data } = await call<{ chat_session: Session }>("chat_session/create", { body: {} });
  return data?.chat_session.id;
}

let spare: Promise<string | undefined> | undefined;

export function takeSession() {
  const session = spare ?? createSession();
  if (settings.spareSession) spare = createSession();
  return session;
}

async function loadStatus() {
  const { data } = await call<Status>("chat/status");
  update(state, { mutedUntil: data?.mute?.mute_until, quotaNotice: data?.quotas[0]?.msg ?? null });
  const alert = data?.quotas[0]?.alert;
  if (alert) update(state, { dialog: true, dialogText: alert });
}

async function loadModels() {
  await call("client/settings", { query: { scope: "model" } });
  update(state, { hasModes: settings.generation !== "G4" });
}

export function logOut() {
  history.pushState(null, "", "/sign_in");
  update(state, { signedOut: true });
  void call("users/logout", { body: {} });
}

async function loadSidebar() {
  const { data } = await call<{ chat_sessions: Session[] }>("chat_session/fetch_page");
  update(state, { sidebar: data?.chat_sessions ?? [] });
}

/** The messages that this browser has, which the site may leave out of a history. */
const cached = (id: string) => stored<Message[]>(`history:${id}`, []);

function cache(id: string, messages: Message[]) {
  const byId = new Map([...cached(id), ...messages].map((each) => [each.message_id, each]));
  store(`history:${id}`, [...byId.values()]);
}

export function remember({ id, rows }: View) {
  const accepted = rows.map(({ message }) => message).filter(({ message_id }) => message_id > 0);
  if (!id) return;
  cache(id, accepted);
  store("last-chat", id);
}

async function loadChat(id: string) {
  const view = newView(id);
  update(state, { view });
  const known = cached(id).filter(
    (message, index) => message.message_id === index + 1 && message.status === "FINISHED",
  );
  const { data } = await call<{ chat_session: Session; chat_messages: Message[] }>(
    "chat/history_messages",
    {
      query: { chat_session_id: id, ...(known.length > 0 && { cache_version: `${known.length}` }) },
    },
  );
  if (!data) {
    history.replaceState(null, "", "/");
    update(state, { view: newView() });
    return toast(t("deleted"));
  }
  cache(id, data.chat_messages);
  const messages = branch(cached(id), data.chat_session.current_message_id);
  const rows = messages.map((message) => ({ key: message.message_id, message }));
  update(view, { rows, modelType: data.chat_session.model_type });
  if (messages.at(-1)?.status === "WIP") void resume(view);
}

async function showLocation() {
  const id = /^\/a\/chat\/s\/([\w-]+)$/.exec(location.pathname)?.[1];
  if (id) await loadChat(id);
  else update(state, { view: newView() });
}

export function go(path: string) {
  history.pushState(null, "", path);
  return showLocation();
}

export function newChat() {
  void loadStatus();
  if (state.view.id || state.view.rows.length > 0) void go("/");
  else toast(t("alreadyNew"));
}

export async function start() {
  if (state.signedOut) return history.replaceState(null, "", "/sign_in");
  if (location.pathname === "/sign_in") history.replaceState(null, "", "/");
  const last = settings.reopensLastChat && stored("last-chat", "");
  if (last && location.pathname === "/") history.replaceState(null, "", chatPath(last));
  addEventListener("popstate", () => void showLocation());
  if (settings.spareSession) spare = createSession();
  const models = loadModels();
  const early = settings.modelsMs ? undefined : models;
  await Promise.all([showLocation(), loadStatus(), loadSidebar(), spare, early]);
}
