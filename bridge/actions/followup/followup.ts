import PQueue from "p-queue";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import { readReply } from "../../evidence/parse/reply.ts";
import { followupPrompt } from "../../evidence/prompts/images.ts";
import { languageOf, type Language } from "../../evidence/prompts/language.ts";
import { decode } from "../../image/io/decode.ts";
import { readKept } from "../../image/io/kept.ts";
import { Task, type Job } from "../../jobs/job.ts";
import { attachmentsOf, type Image } from "../../rounds/attachments.ts";
import { juryOf } from "../../rounds/findings.ts";
import type { CallerClaim } from "../../rounds/packet.ts";
import { readerOf } from "../../rounds/reader.ts";
import { reportOn } from "../../rounds/report.ts";
import { askInOrder, type Prompt } from "../../rounds/rounds.ts";
import type { Upload } from "../../routes/route.ts";
import {
  sessions,
  type Conversation,
  type Medium,
  type Origin,
  type Session,
} from "../../store/sessions.ts";
import { updateSession } from "../sessions/sessions.ts";

interface Followup {
  sessionId: string;
  question: string;
  language?: Language;
  priorClaims: CallerClaim[];
}

/** The cache would hand back the very session that cannot be continued. */
const startOver = 'Analyze the images again with session: "new".';

export async function followupTask(followup: Followup, dataDir: string) {
  const { origin } = await openOne(followup.sessionId, dataDir);
  return new Task((job) => followUp(followup, origin, job));
}

async function followUp(followup: Followup, origin: Origin, job: Job) {
  const { sessionId, question: objective, language } = followup;
  const { media, pictures, framing } = origin;
  job.noteImages(media);
  const priorClaims = followup.priorClaims.map((claim) => {
    const said = typeof claim === "string" ? claim : claim.statement;
    return typeof said === "string" ? said : JSON.stringify(claim);
  });
  const prompt: Prompt = (yFirst) => followupPrompt({ objective, language, priorClaims, yFirst });
  const pixelsOf = async (id: string) =>
    decode(
      await readAgain(
        media.find(({ media_id }) => media_id === id)!,
        job,
      ),
      job.signal,
    );
  const region = framing.kind === "crop" ? framing.box : undefined;
  const reader = readerOf(
    media.map(({ media_id }) => media_id),
    pixelsOf,
    region,
    job.signal,
  );
  try {
    const { reply, number } = await inTurn(sessionId, () =>
      continueChat(sessionId, prompt, reader.begin, job),
    );
    const jury = juryOf({ media, pictures, pixelsOf, reader }, objective);
    const look = jury.hear(
      `followup_${number}`,
      readReply(reply.text, { yFirst: reply.boxOrder === "yxyx" }),
    );
    const findings = await jury.judge();
    const rounds = [{ ...reply, roundId: look.roundId, sessionId, look }];
    const report = reportOn({
      taskId: origin.task_id,
      objective,
      language: language ?? languageOf(objective),
      media,
      observations: [
        { scene: origin, rounds, findings, checksOf: jury.checksOf, warnings: reply.warnings },
      ],
      warnings: findings.warnings,
    });
    return { ...report, question: objective, claims: report.consensus.claims };
  } finally {
    reader.end();
  }
}

async function openOne(id: string, dataDir: string): Promise<Session> {
  const session = await sessions.get(dataDir, id);
  if (session && session.state !== "closed") return session;
  const problem = session ? "is closed" : "is not known: it may have expired or been purged";
  throw new VisionError("FOLLOWUP_SESSION_NOT_AVAILABLE", `The session ${problem}.`, {
    manual_action: `${startOver} Or pick an active one from action "sessions".`,
  });
}

const queues = new Map<string, PQueue>();

/** One follow-up at a time in a chat, since each must know the answer before it. */
function inTurn<Value>(sessionId: string, work: () => Promise<Value>): Promise<Value> {
  let queue = queues.get(sessionId);
  if (!queue) {
    queue = new PQueue({ concurrency: 1 }).on("idle", () => queues.delete(sessionId));
    queues.set(sessionId, queue);
  }
  return queue.add(work);
}

async function continueChat(
  id: string,
  prompt: Prompt,
  onLeaving: () => void,
  job: Job,
): Promise<{ reply: Awaited<ReturnType<typeof askInOrder>>; number: number }> {
  job.signal.throwIfAborted();
  const { origin, conversation, followups } = await openOne(id, job.dataDir);
  const route = job.route(origin.purpose);
  const images = conversation.kind === "api" ? await uploadsAgain(origin, job) : [];
  const record = (change: Parameters<typeof updateSession>[2]) =>
    updateSession(job.dataDir, id, change).catch((error: unknown) =>
      console.error(`The session was not updated: ${messageOf(error)}`),
    );

  let sent = false;
  try {
    const onSend = () => {
      sent = true;
      onLeaving();
    };
    const reply = await askInOrder(route, prompt, { images, conversation, onSend }, job);
    const updated = await record((latest) => ({
      conversation: extend(latest.conversation, reply.conversation),
      followups: latest.followups + 1,
      last_used_at: new Date().toISOString(),
      state: "active",
    }));
    return { reply, number: updated ? updated.followups : followups + 1 };
  } catch (error) {
    const code = error instanceof VisionError && error.code;
    if (code !== "SESSION_MISMATCH") {
      // An API keeps nothing, so only a chat on the site can now hold a turn that we know no end of.
      const left =
        sent && conversation.kind === "browser" && code !== "SESSION_CONTEXT_NOT_VERIFIED";
      if (left) await record(() => ({ state: "recoverable" }));
      throw error;
    }
    // What changed the chat may be another process's follow-up, which went first in the queue.
    const latest = await sessions.get(job.dataDir, id);
    if (latest && latest.followups > followups) return continueChat(id, prompt, onLeaving, job);
    throw new VisionError(code, messageOf(error), { manual_action: startOver });
  }
}

/** Adds the new turn to the stored ones, among which another process may have put its own. */
function extend(stored: Conversation, answered: Conversation): Conversation {
  if (stored.kind !== "api" || answered.kind !== "api") return answered;
  return { ...answered, turns: [...stored.turns, ...answered.turns.slice(-1)] };
}

async function uploadsAgain({ media, framing }: Origin, job: Job): Promise<Upload[]> {
  const images = await Promise.all(media.map((medium) => readAgain(medium, job)));
  return (await attachmentsOf(images, framing, job.signal)).pictures.map(({ upload }) => upload);
}

/** The very image that the chat began with. */
async function readAgain(medium: Medium, { cwd }: Job): Promise<Image> {
  const kept = await readKept(medium, cwd);
  if (typeof kept !== "string") return { ...kept, id: medium.media_id };
  throw new VisionError(
    "SESSION_MISMATCH",
    `The image ${medium.media_id} (${medium.name}) ${kept}.`,
    {
      manual_action: startOver,
    },
  );
}
