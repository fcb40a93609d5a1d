import type { Control, PageSettings } from "./scenario.ts";

/** What a user does in an open page. */
export type Action =
  | { type: "type"; text: string }
  /** Attaches a small picture, and returns once its upload has ended. */
  | { type: "attach"; name: string }
  | { type: "toggle"; name: "deepThink" | "search" }
  | { type: "humanCheck" | "dialog"; visible: boolean }
  | { type: "open"; chatId: string }
  /** A scripted click on the control's element, wherever a redesign has put it. */
  | { type: "click"; control: Control }
  /** "edit" opens the last prompt's edit box. "continue" counts as a real click on Continue. */
  | { type: "send" | "stop" | "continue" | "newChat" | "edit" | "reload" };

export interface PageState {
  url: string;
  /** When the page began to load, which tells it from every other. */
  opened: number;
  draft: string;
  /** The drafts of every chat, as this page has them. */
  drafts: Record<string, string>;
  chips: number;
  chipNames: string[];
  /** What the site has saved, and would show in a new tab. */
  saved: { drafts: Record<string, string>; toggles: PageState["toggles"] };
  toggles: { deepThink: boolean; search: boolean };
  modelType: string;
  phase: "idle" | "submitted" | "generating";
  /** How many message rows are mounted. */
  rows: number;
  hidden: boolean;
  /** Whether `XMLHttpRequest.prototype.open` was already wrapped when the first script ran. */
  hookedFirst: boolean;
  /** The centre of each control that is drawn, for a real mouse click. */
  controls: Partial<Record<Control, { x: number; y: number }>>;
}

/** Sent down the control channel. The page replies to each with its state. */
export interface Command {
  id: string;
  action: Action | { type: "inspect" } | { type: "restart" };
}

/** Written into the HTML. `version` changes with the settings, and `load` with each request. */
export interface Boot {
  settings: PageSettings;
  version: string;
  load: string;
  hookedFirst: boolean;
}

export const controlPath = "/stand-in/control";
