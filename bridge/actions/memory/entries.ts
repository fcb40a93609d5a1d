import * as z from "zod";
import { storedClaim as claim, storedResult } from "../../rounds/stored.ts";
import { collection } from "../../store/collection.ts";
import { runs, type Run } from "../../store/runs.ts";
import { sessions } from "../../store/sessions.ts";
import { image, isAmong, type Image } from "./images.ts";

export type RecalledClaim = z.infer<typeof claim>;

/** What one run or one note says. Only this much of a record is kept in memory. */
const entry = z.object({
  /** A `run_id`, or a note's id. */
  id: z.string(),
  kind: z.string(),
  date: z.string(),
  images: z.array(image),
  question: z.string().optional(),
  answer: z.string().optional(),
  note: z.string().optional(),
  /** Of the answer. A note is the caller's word, which nothing has checked. */
  status: z.string(),
  claims: z.array(claim),
});
export type Entry = z.infer<typeof entry>;

/** A record may be of a kind that says nothing of an image, such as a failed run's. */
export type Reading = Entry | "nothing to recall" | "not understood";

const recalledActions = new Set(["analyze", "compare", "followup", "ground"]);

/** Unlike the other records, these do not expire. */
export const notes = collection("notes", { image, note: z.string(), date: z.iso.datetime() });

async function readRun(dataDir: string, id: string): Promise<Reading> {
  const summary = entry.safeParse(runs.summaryOf(dataDir, id)).data;
  if (summary) return { ...summary, id };
  const run = await runs.open(dataDir, id);
  if (typeof run === "string") return run === "missing" ? "nothing to recall" : "not understood";
  return recall(run, dataDir);
}

/** What to store at the head of a run's record, which spares memory reading the other nine tenths. */
export async function summarizeRun(run: Run, dataDir: string): Promise<Entry | undefined> {
  const reading = await recall(run, dataDir);
  return typeof reading === "string" ? undefined : reading;
}

async function recall(run: Run, dataDir: string): Promise<Reading> {
  if (!run.result || !recalledActions.has(run.action)) return "nothing to recall";
  const result = storedResult.safeParse(run.result).data;
  if (!result) return "not understood";
  const origin = result.session_id
    ? (await sessions.get(dataDir, result.session_id))?.origin
    : undefined;
  const images =
    result.evidence_packet?.media ??
    origin?.media.map((medium) => image.parse(medium)) ??
    run.images?.map((sha256) => ({ sha256 }));
  if (!images) return "not understood";

  const located = result.targets?.map(({ label, ...target }): RecalledClaim => {
    return { statement: label, evidence_state: "image_candidate", ...target };
  });
  return {
    id: run.run_id,
    kind: run.action,
    date: run.finished_at,
    images,
    question: result.question ?? origin?.objective,
    answer: result.answer ?? (result.found ? "found" : "not found"),
    status: result.answer_status,
    claims: result.consensus?.claims ?? result.claims ?? located ?? [],
  };
}

async function readNote(dataDir: string, id: string): Promise<Reading> {
  const stored = await notes.open(dataDir, id);
  if (typeof stored === "string")
    return stored === "missing" ? "nothing to recall" : "not understood";
  const { image, note, date } = stored;
  return { id, kind: "note", date, images: [image], note, status: "caller_note", claims: [] };
}

export const entrySources = [
  { ids: runs.ids, read: readRun },
  { ids: notes.ids, read: readNote },
];

/** The claims of an entry that are about this image alone. */
export function claimsAbout({ images, claims }: Entry, wanted: Image): RecalledClaim[] {
  const ids = images.filter((shown) => isAmong(wanted, [shown])).map(({ media_id }) => media_id);
  return claims.filter(({ media_id }) =>
    media_id ? ids.includes(media_id) : images.length === ids.length,
  );
}
