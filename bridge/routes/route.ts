import type { Phase } from "../../shared/phase.ts";
import type { Warning } from "../../shared/warning.ts";
import type { Conversation } from "../store/sessions.ts";

/** An encoded image that is ready to leave this machine: decoded by us, with no metadata. */
export interface Upload {
  mime: "image/png" | "image/jpeg" | "image/webp";
  bytes: Buffer;
}

/** How a model writes a box, and likewise a point: `[x1,y1,x2,y2]` or `[y1,x1,y2,x2]`. */
export type BoxOrder = "xyxy" | "yxyx";

export interface Question {
  /** Any coordinates in it have x first. */
  prompt: string;
  /** The same with y first. It is sent in place of `prompt` to a model whose order that is. */
  yxyxPrompt?: string;
  images: Upload[];
  /** Absent for a new chat. */
  conversation?: Conversation;
  /** Hears what the route is doing. */
  onPhase?: (phase: Phase) => void;
  /** Called each time that a message leaves, whether or not an answer follows. */
  onSend?: () => void;
  /** Called when an API route, or one route in a list of them, has been tried. */
  onAttempt?: (attempt: Attempt) => void;
}

export interface Attempt {
  route: string;
  ms: number;
  /** The error's code, if it failed. */
  error?: string;
  usage?: { input_tokens: number; output_tokens: number };
}

export interface Reply {
  /** The final answer, verbatim. Never thinking. */
  text: string;
  conversation: Conversation;
  /** The name of the route that answered. */
  route: string;
  /** The order of the model that answered, which in a list may be a fallback. Absent: xyxy. */
  boxOrder?: BoxOrder;
  warnings: Warning[];
}

/** All that the engine knows of a model. */
export interface Route {
  name: string;
  /** Of the model that is tried first. Read a reply by the reply's own. Absent: xyxy. */
  boxOrder?: BoxOrder;
  limits: { images: number; promptLength: number; concurrency: number };
  ask(question: Question, signal: AbortSignal): Promise<Reply>;
}

/** The kinds of work that `routes` in config.json can send to different models. */
export type Purpose = "understand" | "extract" | "locate";
