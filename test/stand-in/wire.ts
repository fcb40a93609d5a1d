import type { PageSettings } from "./scenario.ts";

export interface FileRecord {
  id: string;
  status: string;
  file_name: string;
  audit_result: string;
  signed_path?: string;
}

export interface Fragment {
  id: number;
  type: string;
  content?: string;
  files?: FileRecord[];
  elapsed_secs?: number | null;
}

export interface Message {
  message_id: number;
  parent_id: number | null;
  role: "USER" | "ASSISTANT";
  status: string;
  fragments: Fragment[];
}

export interface CompletionBody {
  chat_session_id: string;
  parent_message_id: number | null;
  model_type: string | null;
  prompt: string;
  ref_file_ids: string[];
  thinking_enabled: boolean;
  search_enabled: boolean;
  action: "retry" | null;
  preempt: boolean;
}

export interface Envelope<Data = unknown> {
  code: number;
  msg: string;
  data: { biz_code: number; biz_msg: string; biz_data: Data } | null;
}

export interface Patch {
  p?: string;
  o?: string;
  v: unknown;
}

/** Tells the page how many milliseconds to wait before it resumes a broken stream, or "never". */
export const resumeHeader = "x-stand-in-resume";

export function endpointPath(name: string, transport: PageSettings["transport"]) {
  return transport === "unseen" ? `/rpc/${btoa(name).replace(/\W/g, "")}` : `/api/v0/${name}`;
}

/** Returns a function that applies patches to `root`, carrying `p` and `o` over between them. */
export function patcher(root: object, base = "") {
  let path = "";
  let op = "SET";
  return ({ p, o, v }: Patch) => {
    path = p ?? path;
    op = o ?? op;
    const fullPath = `${base}/${path}`;
    if (op === "BATCH") return (v as Patch[]).forEach(patcher(root, fullPath));
    const steps = fullPath.split("/").filter(Boolean);
    const last = steps.pop();
    if (!last) return void Object.assign(root, v);
    let node = root as Record<string, unknown>;
    for (const step of steps) node = Array.isArray(node) ? node.at(Number(step)) : node[step];
    node[last] = op === "APPEND" ? (node[last] as string).concat(v as string) : v;
  };
}

export function textOf(message: Message, ...types: string[]) {
  return message.fragments
    .filter(({ type }) => types.includes(type))
    .map(({ content }) => content)
    .join("");
}

/** The messages from the first to `leaf`, without those that an edit or a new answer replaced. */
export function branch(messages: Message[], leaf: number | null): Message[] {
  const message = messages.find(({ message_id }) => message_id === leaf);
  return message ? [...branch(messages, message.parent_id), message] : [];
}
