import type { Boot } from "../remote.ts";
import { type StringKey, translate } from "../strings.ts";
import type { FileRecord, Message } from "../wire.ts";

export const { boot } = window as unknown as { boot: Boot };
export const { settings } = boot;
export const t = (key: StringKey, value?: string) => translate(settings, key, value);

export interface Chip {
  key: number;
  file: File;
  preview: string;
  record?: FileRecord;
  state: "loading" | "ready" | "retryable" | "fatal";
  problem?: StringKey;
}

export interface Row {
  /** Negative for a prompt that was sent from this page. */
  key: number;
  message: Message;
  hint?: string;
  /** Set on a prompt that the site refused. */
  retry?: () => void;
  editing?: boolean;
}

/** One chat, or the start page. A stream goes on writing to its view after the user has left it. */
export interface View {
  id: string | null;
  rows: Row[];
  chips: Chip[];
  modelType: string;
  phase: "idle" | "submitted" | "generating";
}

export function newView(id: string | null = null): View {
  return { id, rows: [], chips: [], modelType: "default", phase: "idle" };
}

export function stored<Value>(key: string, fallback: Value): Value {
  return (JSON.parse(localStorage.getItem(key) ?? "null") as Value | null) ?? fallback;
}
export const store = (key: string, value: unknown) =>
  localStorage.setItem(key, JSON.stringify(value));

if (stored("version", "") !== boot.version) localStorage.clear();
store("version", boot.version);

export const state = {
  view: newView(),
  toggles: stored("toggles", settings.toggles),
  drafts: stored<Record<string, string>>("drafts", { start: settings.draft }),
  sidebar: [] as { id: string; title: string | null }[],
  signedOut: settings.signedOut,
  humanCheck: settings.humanCheck,
  dialog: settings.dialog,
  dialogText: t("dialog"),
  hasModes: false,
  isMenuOpen: false,
  mutedUntil: undefined as number | undefined,
  quotaNotice: null as string | null,
  toast: "",
};

const listeners = new Set<() => void>();
let revision = 0;

export const currentRevision = () => revision;

export function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Changes any part of the state, and has React draw the page again. */
export function update<Target extends object>(target: Target, changes: Partial<Target> = {}) {
  Object.assign(target, changes);
  revision++;
  for (const listener of listeners) listener();
}

export const draft = () => state.drafts[state.view.id ?? "start"] ?? "";

export function setDraft(text: string) {
  update(state.drafts, { [state.view.id ?? "start"]: text });
  store("drafts", state.drafts);
}

export function toggle(name: keyof typeof state.toggles) {
  update(state.toggles, { [name]: !state.toggles[name] });
  store("toggles", state.toggles);
}

export function toast(text: string) {
  update(state, { toast: text });
  setTimeout(() => state.toast === text && update(state, { toast: "" }), 5000);
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
