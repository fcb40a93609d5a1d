/** One reply of the site, as data. "Halfway" is halfway through `text`. */
export interface Script {
  text?: string;
  /** Streamed first, if the request has DeepThink on. Each grounding tag goes as one delta. */
  thinking?: string;
  /** The time over which the thinking and the text are spread. The default is none. */
  ms?: number;
  /** The whole reply is in the snapshot, with no delta after it. */
  snapshotOnly?: boolean;
  /** Sends an `update_file` event for each of the request's files. */
  updateFile?: boolean;
  /** The content of a TIP fragment after the answer. */
  tip?: string;
  /** Mixes in events, fields and fragment types that no capture has. */
  unknown?: boolean;
  /** Writes the stream in pieces of up to this many bytes, with no regard for lines or characters. */
  cutBytes?: number;
  /** Replaces the reply with the canned refusal, after `quasi_status` FINISHED or in mid-thought. */
  retract?: "after-finish" | "mid-thought";
  /** Refuses with this `finish_reason`. Known reasons have their text in the page's language. */
  hint?: string;
  /** The hint's text, in place of the usual one. */
  hintText?: string;
  /**
   * Ends as INCOMPLETE, and Continue streams the rest: halfway, halfway with a `generation_err`
   * hint, or before there is any answer.
   */
  incomplete?: "halfway" | "error" | "mid-thought";
  /**
   * Breaks the connection halfway. The page's `resume_stream` then gets the stream again, the
   * finished message as JSON (code 22) or a refusal (code 7). With "no-resume" it does not ask.
   */
  drop?: "resume" | "code-22" | "resume-refused" | "no-resume";
  /** How long the page waits before it resumes. */
  resumeAfterMs?: number;
  /** A JSON error with HTTP 200, in place of the stream. */
  error?: "muted" | "invalid-token" | "banned" | "audit" | "quota" | "human-check";
  /** The end of the mute, in epoch seconds. The default is a day from now. */
  muteUntil?: number;
  /** An HTML firewall page with this status, in place of the stream. */
  firewall?: 403 | 429;
  /** Sends nothing but heartbeats for this long, halfway. */
  gapMs?: number;
  /** Sends nothing but heartbeats from halfway until this settles. Stop and `reset` also end it. */
  hold?: Promise<unknown>;
  /** Sends nothing more, heartbeats included: from before the headers, or from halfway. */
  silence?: "start" | "halfway";
}
