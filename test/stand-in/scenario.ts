import type { Script } from "./script.ts";

export type Control =
  | "composer"
  | "newChat"
  | "vision"
  | "deepThink"
  | "search"
  | "upload"
  | "send"
  | "menu"
  | "logOut";

/** The switches that the page reads as it loads. Changing one reloads every open page at `/`. */
export interface PageSettings {
  /** G4 is today's page. G3 has three mode radios. G2 has the radios and the older buttons. */
  generation: "G4" | "G3" | "G2";
  language: "en" | "zh" | "fr";
  /** Changes every label, class name and icon, and the order of the toggles and buttons. */
  redesign: boolean;
  /** The only sign of its state that a redesigned toggle gives. */
  redesignState: "class" | "aria-pressed";
  /** The message box is a `contenteditable` element. */
  editable: boolean;
  /** The toggles are in a menu, which closes when one is clicked. */
  togglesInMenu: boolean;
  /** How long the model settings take. The mode radios appear only when they have come. */
  modelsMs: number;
  /**
   * "unreadable" encodes the stream so that only the page understands it; the request is as usual.
   * "unseen" moves every endpoint to another path.
   */
  transport: "xhr" | "fetch" | "unreadable" | "unseen";
  /** Which message rows are mounted. A chat that starts in a hidden tab has none until it is shown. */
  rows: "all" | "last" | "none";
  /** A collapsed thinking panel has no body in the DOM. */
  thinkingCollapsed: boolean;
  /** The toggles until someone clicks one; the page then keeps them in localStorage. */
  toggles: { deepThink: boolean; search: boolean };
  /** Text that the user left in the start page's composer. */
  draft: string;
  /** The first prompt of every chat is open for editing, which puts a second textarea first. */
  editBox: boolean;
  /** Loading `/` goes to the chat that was last open, so only New chat gives an empty one. */
  reopensLastChat: boolean;
  signedOut: boolean;
  /** Shows `#cf-overlay`, which is otherwise present and hidden. */
  humanCheck: boolean;
  dialog: boolean;
  /** Shows the mute notice in place of the composer while `chat/status` says nothing of it. */
  muteBanner: boolean;
  /** What `chat/status` reports, in epoch seconds. Sends are refused to match. `alert` opens a dialog. */
  status: { mutedUntil?: number; exhaustedUntil?: number; alert?: string };
  /** Makes sessions ahead of need, so the one made at a send is not the one that the send uses. */
  spareSession: boolean;
  /** Re-encodes PNG and JPEG uploads as WebP, as the site does. */
  webp: boolean;
  /** How long the challenge before a send or an upload takes, and the wait before each file poll. */
  latencyMs: number;
  /** Controls that are not drawn. */
  missing: Control[];
  /** Controls that are drawn and do nothing. */
  inert: Exclude<Control, "composer">[];
  /** The file input takes files, and no chip ever shows. */
  chipsNeverAppear: boolean;
  /** The request differs from the controls: DeepThink off, Search on, or the last file left out. */
  lies: ("deepThink" | "search" | "file")[];
}

export type UploadOutcome =
  | "ok"
  /** HTTP 500. A click on the chip tries again, as it does for "busy" and "parse-failed". */
  | "failed"
  | "busy"
  | "parse-failed"
  /** Fatal: no text was extracted. */
  | "empty"
  /** Fatal, and the chip has no `img`. */
  | "refused"
  /** Usable, but the chip has no `img`. */
  | "audit-pending"
  /** Looks usable, and the send is refused with code 28. */
  | "audit-refused"
  /** Usable, but the site does not take it for an image. */
  | "document"
  | "muted"
  /** Parsing never ends. */
  | "stuck";

export interface Image {
  name: string;
  bytes: Buffer;
  /** Zero, like the height, for a file that is no image. */
  width: number;
  height: number;
}

export interface CompletionRequest {
  prompt: string;
  images: Image[];
  /** How many completions came before this one since the last reset. */
  index: number;
  chatId: string;
  parentId: number | null;
  thinking: boolean;
  search: boolean;
  modelType: string | null;
}

export interface Scenario extends PageSettings {
  /** The model. The send button spins until this returns. */
  answer: (request: CompletionRequest) => string | Script | Promise<string | Script>;
  /** What becomes of every upload, or of the one with this index since the last reset. */
  upload: UploadOutcome | ((index: number) => UploadOutcome);
  /** How long a file stays in parsing. */
  uploadMs: number;
  /** With "MERGE", `history_messages` leaves out the messages that the page has cached. */
  history: "REPLACE" | "MERGE";
}

export const defaultPageSettings: PageSettings = {
  generation: "G4",
  language: "en",
  redesign: false,
  redesignState: "class",
  editable: false,
  togglesInMenu: false,
  modelsMs: 0,
  transport: "xhr",
  rows: "all",
  thinkingCollapsed: false,
  toggles: { deepThink: false, search: true },
  draft: "",
  editBox: false,
  reopensLastChat: false,
  signedOut: false,
  humanCheck: false,
  dialog: false,
  muteBanner: false,
  status: {},
  spareSession: true,
  webp: false,
  latencyMs: 0,
  missing: [],
  inert: [],
  chipsNeverAppear: false,
  lies: [],
};

export const defaultScenario: Scenario = {
  ...defaultPageSettings,
  answer: () => "This is a scripted answer.",
  upload: "ok",
  uploadMs: 0,
  history: "REPLACE",
};
