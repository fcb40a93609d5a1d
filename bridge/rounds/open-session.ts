import { hash } from "node:crypto";
import { messageOf } from "../../shared/errors.ts";
import { keepImage } from "../image/io/kept.ts";
import type { Job } from "../jobs/job.ts";
import type { Purpose } from "../routes/route.ts";
import { newId } from "../store/collection.ts";
import { sessions, type Medium } from "../store/sessions.ts";
import { mediumOf, type Attachments, type Image } from "./attachments.ts";
import type { Round } from "./rounds.ts";

/** Records a new chat and returns its session id. A full disk does not cost the caller the answer. */
export async function openSession(
  { prompt, conversation }: Round,
  { images, media, framing, pictures }: Attachments,
  { taskId, objective, purpose }: { taskId: string; objective: string; purpose: Purpose },
  job: Job,
): Promise<string> {
  const session_id = newId("session");
  const now = new Date().toISOString();
  try {
    const resent = conversation.kind === "api";
    await sessions.put(job.dataDir, session_id, {
      session_id,
      origin: {
        task_id: taskId,
        created_at: now,
        objective,
        purpose,
        prompt_hash: hash("sha256", prompt),
        media: resent ? await Promise.all(images.map((image) => kept(image, job))) : media,
        framing,
        pictures: pictures.map(({ id, panels }) => ({ id, panels })),
      },
      conversation,
      last_used_at: now,
      followups: 0,
      state: "active",
    });
  } catch (error) {
    console.error(`The session was not recorded: ${messageOf(error)}`);
  }
  return session_id;
}

async function kept(image: Image, job: Job): Promise<Medium> {
  return { ...mediumOf(image), ...(await keepImage(image, job)) };
}
