// The parts of dsh that the plugin uses, as its 0.1.0-rc.8 packages declare them. They are written
// out here so that nobody needs dsh to build or run DS-VISION.
import type { Attachment } from "../../shared/dsh.ts";

export interface Block {
  type: string;
  text?: string;
  attachment?: Attachment;
  /** Of a tool result. */
  content?: Block[];
}

export interface Message {
  content: Block[];
  source: { kind: string; provider?: string };
}

export interface Agent {
  /** What is registered here is this chat's alone. */
  ctx: Pick<Harness, "tools">;
  session: {
    header: { cwd?: string };
    events: readonly { type: string; data: unknown }[];
    deriveMessages(): Message[];
  };
}

export interface Tool<Value> {
  name: string;
  description: string;
  parameters: object;
  output: {
    schema: object;
    /** All that the model is shown. */
    render(args: unknown, value: Value): Block[];
    /** Stored with the result, for the page alone. */
    presentationMeta?(args: unknown, value: Value): object;
  };
  execute(args: unknown, call: { agent?: Agent; signal: AbortSignal }): Promise<Value>;
}

export interface Selection {
  provider: string;
  model: string;
}

export interface Model {
  provider: string;
  id: string;
  inputModalities?: readonly string[];
}

export interface ModelRequest extends Selection {
  messages: Message[];
}

export interface Adapter {
  providerInfo(provider: string): { id: string; name: string };
  providerRetryPolicy(provider: string): unknown;
  listModels(provider: string): Promise<Model[]>;
  resolveModel(provider: string, model: string, signal?: AbortSignal): Promise<Model>;
  stream(request: ModelRequest): AsyncIterable<unknown>;
}

type Reply<Value> = { ok: true; value: Value } | { ok: false; error: { message: string } };
type SessionCall<Payload, Value> = (request: {
  rpcId: string;
  payload: Payload & { sessionId: string };
}) => Promise<{ result: Reply<Value> }>;

interface Question {
  id: string;
  header: string;
  question: string;
  options: { label: string }[];
}

interface Services {
  tools: {
    register<Value>(tool: Tool<Value>): () => void;
    get(name: string, agent: Agent): unknown;
  };
  llm: Pick<Adapter, "providerRetryPolicy" | "listModels" | "stream"> & {
    listProviders(): { id: string; name: string }[];
    resolveModelInfo: Adapter["resolveModel"];
    registerAdapter(providers: string[], adapter: Adapter): { replace(providers: string[]): void };
  };
  attachments: {
    imageLimits: { maxImageBytes: number; maxImageDimension: number };
    saveImage(image: { data: Uint8Array; mediaType: string; name: string }): Promise<Attachment>;
    readImage(attachment: Attachment): Promise<{ data: Uint8Array }>;
  };
  credentials: {
    resolve(name: string): Promise<{ value: string } | undefined>;
    set(name: string, value: string): Promise<void>;
    unset(name: string): Promise<void>;
  };
  userQuestions: {
    ask(request: {
      questions: Question[];
      agent?: Agent;
      signal: AbortSignal;
    }): Promise<{ answers: { selected: string[] }[] }>;
  };
  connection: {
    rpc: {
      handle(
        channel: string,
        handler: (endpoint: string, payload: unknown, signal: AbortSignal) => Promise<unknown>,
        options: { authority: "loopback" },
      ): unknown;
    };
  };
  apiProxy: {
    sessions: {
      models: SessionCall<object, { current: Selection }>;
      selectModel: SessionCall<Selection, unknown>;
    };
  };
  agentDefaultModel: {
    currentSelection(): Selection;
    saveSelection(selection: Selection): Promise<void>;
  };
}

interface Events {
  "llm/adapters-updated": () => void;
  "agent/inbox/claimed": (event: { agent: Agent; message: Message; turn: number }) => void;
  "agent/request": (event: { agent: Agent }, next: () => Promise<Selection>) => Promise<Selection>;
  "agent/disposed": (event: { agent: Agent }) => void;
}

/** A plugin's context. A service may be used directly only after it has been injected. */
export interface Harness extends Services {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  inject(names: (keyof Services)[], apply: (harness: Harness) => void): unknown;
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): unknown;
  /** Runs `start`, and what it returns when the plugin is unloaded. */
  effect(start: () => () => void): unknown;
}
