import { VisionError } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import type { Purpose, Route } from "../routes/route.ts";
import type { Config } from "../store/config.ts";

/** Any action's output on its way out as JSON. Before that, each action has a type of its own. */
export type Result = Record<string, unknown>;

/** An image that the user put into the calling chat. */
export interface Paste {
  /** The same for the same picture. */
  id: string;
  /** What the model knows it by: the number in `[Image #2]`, or the start of an attachment's id. */
  label: string | undefined;
  /** A tool returned it, so only its label names it. */
  byTool?: boolean;
  read(): Promise<{ mediaType: string; base64: string }>;
}

/** Reads the calling chat's images, by message and oldest first. */
export type Pastes = () => Promise<Paste[][]>;

/** Where and for whom one call runs. */
export interface Context {
  /** Relative paths start here. */
  cwd: string;
  dataDir: string;
  config: Config;
  signal: AbortSignal;
  /** Asks the user to continue (true) or give up. Present where the MCP host has elicitation. */
  confirm?: (message: string) => Promise<boolean>;
  /** Hears the progress of the job that this call waits for. */
  onPhase?: (phase: Phase) => void;
  /** The caller waits for the end and takes all of the result: no handle and no paging. */
  whole?: boolean;
}

/** The context of a task. Its signal aborts when the last caller has gone. */
export interface Job extends Context {
  /** Also the `run_id` and the `job_id`. */
  id: string;
  report(phase: Phase): void;
  /** Notes in the run record which images the job is about. */
  noteImages(images: { sha256: string }[]): void;
  /** The model for this kind of work. The job counts its sends and records its answers. */
  route(purpose: Purpose): Route;
}

/**
 * Work that may outlast a call. The engine gives it a job handle, progress, cancellation and a run
 * record, and adds `run_id`, `route`, `cached`, `sends`, `sends_today` and `attempts` to its result.
 */
export class Task<Output extends object = object> {
  readonly run: (job: Job) => Promise<Output>;
  readonly reuse: Reuse<Output> | undefined;

  constructor(run: (job: Job) => Promise<Output>, reuse?: Reuse<Output>) {
    this.run = run;
    this.reuse = reuse;
  }
}

/** Lets identical calls share a job in flight, and its result for an hour. */
export interface Reuse<Output> {
  /** JSON that holds all that the result depends on: image hashes, the question and the options. */
  key: unknown;
  /** Do the work anew, and let the new result replace the cached one. */
  fresh?: boolean;
  /** Whether a result is good enough to be served again. */
  keep(output: Output): boolean;
}

/** `fits` names the settings that would stay within the limit. */
export function refuseTooManySends(planned: number, { config }: Context, fits: string): void {
  const limit = config.pace.per_call;
  if (planned <= limit) return;
  const message = `This call could take ${planned} sends, and one call may take ${limit}.`;
  throw new VisionError("TOO_MANY_SENDS", message, { manual_action: fits });
}
