import { hash } from "node:crypto";
import { chatUrl } from "../../../shared/chat.ts";
import { sessions, type Medium, type Session } from "../../store/sessions.ts";

export interface SessionSummary {
  session_id: string;
  conversation_url: string | null;
  state: Session["state"] | "stale" | "missing";
  task_id: string;
  objective: string;
  media_count: number;
  last_used_at: string;
  prompt_fingerprint: string;
  media_fingerprint: string;
}

export interface SessionDetails extends SessionSummary {
  created_at: string;
  route: string;
  followups: number;
  media: Medium[];
}

/** The site is reported to stop continuing chats that were idle for three to seven days. */
const staleMs = 72 * 60 * 60 * 1000;

/**
 * Changes the record as it is now, since another process may have written it while a model was
 * thinking. A closed session stays closed, and a purged one stays gone.
 */
export function updateSession(
  dataDir: string,
  id: string,
  change: (session: Session) => Partial<Omit<Session, "origin" | "session_id">>,
): Promise<Session | undefined> {
  return sessions.update(dataDir, id, (session) =>
    session.state === "closed" ? session : { ...session, ...change(session) },
  );
}

function stateOf({ state, conversation, last_used_at }: Session): SessionSummary["state"] {
  if (state === "closed" || conversation.kind === "api") return state;
  if (!conversation.chat.id) return "missing";
  return Date.now() - Date.parse(last_used_at) > staleMs ? "stale" : state;
}

export function summarize(session: Session): SessionSummary {
  const { session_id, origin, conversation, last_used_at } = session;
  const chatId = conversation.kind === "browser" && conversation.chat.id;
  return {
    session_id,
    conversation_url: chatId ? chatUrl(chatId) : null,
    state: stateOf(session),
    task_id: origin.task_id,
    objective: origin.objective.replace(/(?<=^.{80}).+/su, "…"),
    media_count: origin.media.length,
    last_used_at,
    prompt_fingerprint: origin.prompt_hash,
    media_fingerprint: hash("sha256", origin.media.map((medium) => medium.sha256).join()),
  };
}

export function describe(session: Session): SessionDetails {
  const { origin, conversation, followups } = session;
  const { objective, created_at, media } = origin;
  const route = conversation.kind === "api" ? conversation.route : "browser";
  return { ...summarize(session), objective, created_at, route, followups, media };
}
