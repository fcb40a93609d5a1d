import PQueue from "p-queue";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import { readAnswer } from "../../evidence/parse/answer.ts";
import { languageOf, type Language } from "../../evidence/prompts/language.ts";
import { followupPrompt } from "../../evidence/prompts/images.ts";
import { Task, type Job, type Result } from "../../jobs/job.ts";
import { decode } from "../../image/io/decode.ts";
import { readSource } from "../../image/io/source.ts";
import type { Reply, Upload } from "../../routes/route.ts";
import {
  sessions,
  type Conversation,
  type Medium,
  type Origin,
  type Session,
} from "../../store/sessions.ts";
import { answerOf } from "../../rounds/answer.ts";
import { attachmentsOf, type Image } from "../../rounds/attachments.ts";
import { judge, lookOf } from "../../rounds/findings.ts";
import { boundary, evidencePacket, votedClaim } from "../../rounds/packet.ts";
import { refuseLongPrompt } from "../../rounds/rounds.ts";
import { updateSession } from "../sessions/sessions.ts";

interface Followup {
  sessionId: string;
  question: string;
  language?: Language;
  priorClaims: (string | Result)[];
}

/** The cache would hand back the very session that cannot be continued. */
const startOver = 'Analyze the images again with session: "new".';

export async function followupTask(followup: Followup, dataDir: string): Promise<Task> {
  const { sessionId, question, language = languageOf(question) } = followup;
  const { origin } = await openOne(sessionId, dataDir);
  const priorClaims = followup.priorClaims.map((claim) => {
    const said = typeof claim === "string" ? claim : claim.statement;
    return typeof said === "string" ? said : JSON.stringify(claim);
  });
  const prompt = followupPrompt({ objective: question, language: followup.language, priorClaims });

  return new Task(async (job) => {
    const { reply, number } = await inTurn(sessionId, () => continueChat(sessionId, prompt, job));
    const mediumOf = (id: string) => origin.media.find(({ media_id }) => media_id === id)!;
    const pixelsOf = async (id: string) => decode(await readAgain(mediumOf(id), job));
    const setting = { ...origin, language, pixelsOf };
    const look = lookOf(`followup_${number}`, readAnswer(reply.text), setting);
    const findings = await judge([look], setting);
    const { answer, status } = answerOf(findings, [reply.text]);
    return {
      status: "completed",
      question,
      answer,
      answer_status: status,
      task_id: origin.task_id,
      session_id: sessionId,
      final_text: reply.text,
      claims: findings.claims.map(votedClaim),
      evidence_packet: evidencePacket({
        taskId: origin.task_id,
        round: { sessionId, roundId: look.roundId, prompt },
        media: origin.media,
        finalText: reply.text,
        findings: findings.claims,
        answers: [{ text: reply.text, scene: origin }],
        warnings: [...reply.warnings, ...look.warnings],
      }),
      boundary,
    };
  });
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
  prompt: string,
  job: Job,
): Promise<{ reply: Reply; number: number }> {
  job.signal.throwIfAborted();
  const { origin, conversation, followups } = await openOne(id, job.dataDir);
  const route = job.route(origin.purpose);
  refuseLongPrompt(prompt, route);
  const images = conversation.kind === "api" ? await uploadsAgain(origin, job) : [];
  const record = (change: Parameters<typeof updateSession>[2]) =>
    updateSession(job.dataDir, id, change).catch((error: unknown) =>
      console.error(`The session was not updated: ${messageOf(error)}`),
    );

  let sent = false;
  try {
    const onSend = () => (sent = true);
    const reply = await route.ask({ prompt, images, conversation, onSend }, job.signal);
    await record((latest) => ({
      conversation: extend(latest.conversation, reply.conversation),
      followups: latest.followups + 1,
      last_used_at: new Date().toISOString(),
      state: "active",
    }));
    return { reply, number: followups + 1 };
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
    if (latest && latest.followups > followups) return continueChat(id, prompt, job);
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
  return (await attachmentsOf(images, framing)).pictures.map(({ upload }) => upload);
}

/** The very image that the chat began with. */
async function readAgain({ media_id, name, path, sha256 }: Medium, { cwd }: Job): Promise<Image> {
  const source = path ? await readSource(path, cwd).catch(() => undefined) : undefined;
  if (source?.sha256 === sha256) return { ...source, id: media_id };
  const fate = !path ? "was not kept" : source ? "has changed" : "can no longer be read";
  throw new VisionError("SESSION_MISMATCH", `The image ${media_id} (${name}) ${fate}.`, {
    manual_action: startOver,
  });
}
