import type { Warning } from "../../../shared/warning.ts";
import type { Problem } from "../page/problems.ts";
import type { Gate } from "./in-page/gate.ts";
import type { GuiRequest } from "./request.ts";
import type { SnapshotOutput } from "./snapshot.ts";

/** How an operation left the window. A page that is ready comes with its snapshot. */
export interface Outcome extends Partial<SnapshotOutput> {
  status: "ready" | "user_has_control" | "user_gave_up" | "closed";
  /** Whether an action was carried out in full. */
  performed?: boolean;
  url?: string;
  title?: string;
  http_status?: number;
  steps_left?: number;
  /** Since the last result. */
  problems?: Problem[];
  warnings?: Warning[];
  /** What the user has to deal with, and what the agent does meanwhile. */
  reason?: Gate;
  next?: string;
}

export interface GuiOutput extends Outcome {
  operation: GuiRequest["operation"];
}

export function concise({ geometry_manifest: _manifest, sha256: _sha256, ...shown }: GuiOutput) {
  return shown;
}

/** Nothing that a page says is stored, since it may repeat what was typed into it. */
export function recorded(output: GuiOutput): GuiOutput {
  const { operation, status, performed, url, screenshot, sha256, geometry_manifest } = output;
  const bare = url?.replace(/[?#;].*/, "");
  return { operation, status, performed, url: bare, screenshot, sha256, geometry_manifest };
}
