// Which chats and runs a deletion is about.
import { hash } from "node:crypto";
import { runs, type Run } from "./runs.ts";
import type { Session } from "./sessions.ts";

export interface Subject {
  /** Hashes, whole or the start that several share. */
  images?: string[];
  /** Of runs, sessions and notes. A run or a session stands for its question, with the follow-ups. */
  ids?: string[];
  /** A question whose attempts gave no id, because they failed or were killed. Times are in ms. */
  asked?: { images: string[]; objective: string; since: number; until?: number };
}

/** The chats about one of the images, and every round of a question that one of the ids is in. */
export async function chatsOf(
  all: Session[],
  { images = [], ids = [], asked }: Subject,
  dataDir: string,
) {
  const named = (await Promise.all(ids.map((id) => runs.get(dataDir, id)))).flatMap(
    (run) => run ?? [],
  );
  const isNamed = (chat: Session) =>
    ids.includes(chat.session_id) ||
    (chat.origin.objective === asked?.objective &&
      isAttempt(
        asked,
        chat.origin.media.map(({ sha256 }) => sha256),
        chat.origin.created_at,
      )) ||
    named.some(
      (run) =>
        run.result?.session_id === chat.session_id ||
        run.result?.task_id === chat.origin.task_id ||
        began(run, chat),
    );
  const tasks = new Set(all.filter(isNamed).map(({ origin }) => origin.task_id));
  return all.filter(
    ({ origin }) =>
      tasks.has(origin.task_id) ||
      origin.media.some(({ sha256 }) => images.some((start) => sha256.startsWith(start))),
  );
}

/** Whether a run failed in one of these chats, or before it had any. */
export function failedIn(run: Run, chats: Session[], { asked }: Subject): boolean {
  if (!run.error) return false;
  if (run.turns.length > 0) return chats.some((chat) => began(run, chat));
  return asked !== undefined && isAttempt(asked, run.images ?? [], run.started_at);
}

function isAttempt(asked: Required<Subject>["asked"], images: string[], date: string): boolean {
  const isOfThem = images.length > 0 && images.every((sha256) => asked.images.includes(sha256));
  return (
    isOfThem && Date.parse(date) >= asked.since && Date.parse(date) <= (asked.until ?? Infinity)
  );
}

/** A run that failed names no chat, but keeps the answers of those that it began. */
function began(run: Run, { origin }: Session): boolean {
  return (
    run.error !== undefined &&
    run.started_at <= origin.created_at &&
    origin.created_at <= run.finished_at &&
    origin.media.every(({ sha256 }) => run.images?.includes(sha256) ?? true) &&
    run.turns.some(({ prompt }) => hash("sha256", prompt) === origin.prompt_hash)
  );
}
