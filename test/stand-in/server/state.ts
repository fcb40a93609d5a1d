import {
  type CompletionRequest,
  defaultPageSettings,
  defaultScenario,
  type Image,
  type PageSettings,
  type UploadOutcome,
} from "../scenario.ts";
import type { Message } from "../wire.ts";
import type { Generation } from "./generation.ts";

export interface Completion extends CompletionRequest {
  /** From `performance.now()`. Between the two lies the model's own time. */
  startedAt: number;
  endedAt?: number;
  /** Refused with `parallel_chat_limit`, without asking `scenario.answer`. */
  refusedAsParallel: boolean;
}

export interface Upload extends Image {
  id: string;
  outcome: UploadOutcome;
  /** The upload's own headers. */
  thinking: boolean;
  modelType: string;
  readyAt: number;
}

export interface Chat {
  id: string;
  title: string | null;
  modelType: string;
  /** Every branch, in the site's format. */
  messages: Message[];
  currentId: number | null;
}

const nothingReceived = () => ({
  completions: [] as Completion[],
  uploads: [] as Upload[],
  stops: 0,
  /** The most generations asked for at one time, those refused included. */
  maxConcurrent: 0,
  /** The path of every API request, in order. */
  paths: [] as string[],
});

export function createState() {
  return {
    scenario: defaultScenario,
    received: nothingReceived(),
    chats: new Map<string, Chat>(),
    /** The latest generation of each chat. */
    generations: new Map<string, Generation>(),
    running: new Set<Completion>(),
    /** Aborted at a reset, which ends every stream. */
    lifetime: new AbortController(),
  };
}
export type State = ReturnType<typeof createState>;

export function clearState(state: State) {
  state.lifetime.abort();
  state.lifetime = new AbortController();
  Object.assign(state.received, nothingReceived());
  for (const collection of [state.chats, state.generations, state.running]) collection.clear();
}

export function pageSettings({ scenario }: State) {
  const entries = Object.entries(scenario).filter(([name]) => name in defaultPageSettings);
  return Object.fromEntries(entries) as unknown as PageSettings;
}
