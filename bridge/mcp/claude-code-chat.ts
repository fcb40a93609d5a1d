// No hook of Claude Code is given a pasted image, so it is taken from the chat's transcript. That
// format is private: whatever is not as expected ends in a refusal.
import { createReadStream, existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { VisionError } from "../../shared/errors.ts";
import type { Paste } from "../jobs/job.ts";

/** The transcript is written a moment after the call is made. */
const patienceMs = 3000;

const block = z.object({
  type: z.string(),
  id: z.string().optional(),
  tool_use_id: z.string().optional(),
  source: z.object({ media_type: z.string(), data: z.string() }).optional().catch(undefined),
});
const blocks = z.union([z.array(block), z.string().transform(() => [])]);
const numbers = z.array(z.number()).optional();
const transcriptRow = z.object({
  type: z.string(),
  uuid: z.string(),
  parentUuid: z.string().nullable(),
  /** What came before a compaction. */
  logicalParentUuid: z.string().nullish(),
  isMeta: z.boolean().optional(),
  message: z.object({ content: blocks }).optional(),
  imagePasteIds: numbers,
  /** With a prompt, it is what the user sent while the agent was working. */
  attachment: z.object({ prompt: blocks.optional(), imagePasteIds: numbers }).optional(),
});
type Row = z.infer<typeof transcriptRow>;

interface Parent {
  pid: number;
  env: NodeJS.ProcessEnv;
}

/** The images of the chat that is waiting for the call `callId`. No other chat is opened. */
export async function claudeCodePastes(
  callId: string,
  parent: Parent = { pid: process.ppid, env: process.env },
  deadline = performance.now() + patienceMs,
): Promise<Paste[][]> {
  const path = await findTranscript(parent);
  const branch = path && branchTo(callId, await readRows(path));
  if (branch) return branch.map(pastesIn);
  if (performance.now() < deadline)
    return sleep(100).then(() => claudeCodePastes(callId, parent, deadline));
  throw notCertain("It is not certain which chat is calling, so no pasted image was read.");
}

function notCertain(message: string): VisionError {
  return new VisionError("INPUT_NOT_FOUND", message, {
    manual_action:
      'Pass the path of the image file, which the chat may show as "[Image: source: …]", or ask the user to save it.',
  });
}

/** The variable names the chat that started the server, and is out of date after /clear or /resume. */
async function findTranscript({ pid, env }: Parent): Promise<string | undefined> {
  const folder = env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
  const state = await readFile(join(folder, "sessions", `${pid}.json`), "utf8").catch(() => "");
  const current = z.object({ sessionId: z.string() }).safeParse(parseJson(state)).data;
  const id = current?.sessionId ?? env.CLAUDE_CODE_SESSION_ID;
  if (!id || !/^[\w-]+$/.test(id)) return undefined;
  const projects = await readdir(join(folder, "projects")).catch(() => []);
  const paths = projects.map((name) => join(folder, "projects", name, `${id}.jsonl`));
  const [path, ...others] = paths.filter((candidate) => existsSync(candidate));
  return others.length === 0 ? path : undefined;
}

async function readRows(path: string): Promise<Row[]> {
  const rows = [];
  for await (const line of createInterface({ input: createReadStream(path) })) {
    const { data } = transcriptRow.safeParse(parseJson(line));
    if (data) rows.push(data);
  }
  return rows;
}

/** The rows that lead to a call which has no result yet. A rewind leaves others in the file. */
function branchTo(callId: string, rows: Row[]): Row[] | undefined {
  const names = ({ id, tool_use_id }: z.infer<typeof block>) => (id ?? tool_use_id) === callId;
  const call = rows.findLast(({ message }) => message?.content.some(names));
  if (call?.type !== "assistant") return undefined;
  const unvisited = new Map(rows.map((row) => [row.uuid, row]));
  const branch = [];
  for (let row: Row | undefined = call; row;) {
    branch.push(row);
    unvisited.delete(row.uuid);
    row = unvisited.get(row.parentUuid ?? row.logicalParentUuid ?? "");
  }
  return branch.reverse();
}

function pastesIn(row: Row): Paste[] {
  const own = row.type === "user" && !row.isMeta ? row.message?.content : row.attachment?.prompt;
  const images = (own ?? []).filter(({ type }) => type === "image");
  const labels = row.imagePasteIds ?? row.attachment?.imagePasteIds;
  return images.map(({ source }, index) => ({
    id: source?.data ?? `${row.uuid} ${index}`,
    label: labels?.length === images.length ? String(labels[index]) : undefined,
    async read() {
      if (!source) throw notCertain("The chat does not hold that image's bytes.");
      return { mediaType: source.media_type, base64: source.data };
    },
  }));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
