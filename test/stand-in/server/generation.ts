import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { PageSettings } from "../scenario.ts";
import type { Script } from "../script.ts";
import { translate } from "../strings.ts";
import { type FileRecord, type Message, type Patch, patcher, textOf } from "../wire.ts";
import { batch, newFragment, set, tokenize, tokenPatches, unknownPatches } from "./deltas.ts";
import { biz, epochSeconds, type Response } from "./http.ts";
import type { Chat } from "./state.ts";
import { openStream, type Stream } from "./stream.ts";

interface Turn {
  chat: Chat;
  message: Message;
  files: FileRecord[];
  script: Script;
}

export type Generation = ReturnType<typeof startGeneration>;

const heartbeatMs = 250;

/** How long a generation whose connection broke waits for the page, so that a resume finds it. */
const resumeWindowMs = 10_000;

/** A wait that was cut short does not keep the process alive. */
const delay = (ms: number) => sleep(ms, undefined, { ref: false });

/** Plays a script into the stored message. Like the site's, it goes on when the page has left. */
export function startGeneration(
  { chat, message, files, script }: Turn,
  settings: PageSettings,
  lifetime: AbortSignal,
  firstResponse: Response,
) {
  const tokens = tokenize(script);
  const thoughts = tokens.filter(({ type }) => type === "THINK").length;
  const halfway = thoughts + Math.ceil((tokens.length - thoughts) / 2);
  const midThought = Math.ceil(thoughts / 2);
  const startedAt = performance.now();
  const apply = patcher({ response: message });
  const resumes = new EventTarget();
  let stopper = new AbortController();
  let stopped: Promise<unknown>;
  let stream: Stream | undefined;
  let position = 0;

  function emit(patch: Required<Patch>) {
    stream?.patch(patch);
    apply(patch);
  }

  function attach(response: Response) {
    stream = openStream(response, script, settings);
    stream.ready(message.message_id, chat.modelType, message.parent_id!);
    stream.event("update_session", { updated_at: epochSeconds() });
    if (script.updateFile) for (const file of files) stream.event("update_file", file);
    stream.patch({ p: "", o: "SET", v: { response: message } });
  }

  /** Throws when the answer is stopped or the site is reset. */
  async function wait(until: Promise<unknown>, heartbeats = true) {
    const timer = setInterval(() => heartbeats && stream?.heartbeat(), heartbeatMs);
    await Promise.race([until, stopped]).finally(() => clearInterval(timer));
    stopper.signal.throwIfAborted();
  }
  const pause = (ms: number) => wait(delay(ms));

  function emitToken() {
    const seconds = (performance.now() - startedAt) / 1000;
    tokenPatches(message, tokens[position++]!, seconds).forEach(emit);
  }

  /** Waits until the share of the script's time that `count` tokens take has passed. */
  async function keepPace(count: number) {
    const early = startedAt + ((script.ms ?? 0) * count) / (tokens.length || 1) - performance.now();
    if (early > 0) await pause(early);
  }

  async function emitUpTo(end: number) {
    while (position < end) {
      await keepPace(position);
      emitToken();
    }
  }

  async function interruptHalfway() {
    if (script.unknown) {
      stream?.event("telemetry", { v: "NOT THE ANSWER" });
      unknownPatches(message).forEach(emit);
    }
    if (script.gapMs) await pause(script.gapMs);
    if (script.hold) await wait(script.hold);
    if (script.silence) await wait(once(firstResponse, "close"), false);
    if (script.drop) await stream?.break();
    if (script.drop === "resume") {
      await wait(Promise.race([once(resumes, "resume"), delay(resumeWindowMs)]));
    }
  }

  function retract() {
    stream?.heartbeat();
    const refusal = { id: 99, type: "TEMPLATE_RESPONSE", content: translate(settings, "refusal") };
    const status = "CONTENT_FILTER";
    emit(batch({ ban_regenerate: true, status, fragments: [refusal], quasi_status: status }));
  }

  const emitQuasiStatus = (status: string) =>
    emit(batch({ accumulated_token_usage: position, quasi_status: status }));

  function emitStatus(status: string) {
    emitQuasiStatus(status);
    emit(set("status", status));
  }

  async function playToEnd() {
    await emitUpTo(tokens.length);
    await keepPace(tokens.length);
    if (script.tip) {
      const look = { style: "WARNING", hide_on_wip: true };
      emit(newFragment(message, { type: "TIP", content: script.tip, ...look }));
    }
    if (!script.retract) return emitStatus("FINISHED");
    emitQuasiStatus("FINISHED");
    // Long enough for a hasty reader to take the answer.
    await pause(150);
    retract();
  }

  async function playFromStart() {
    await emitUpTo(midThought);
    if (script.retract === "mid-thought") return retract();
    if (script.incomplete === "mid-thought") return emitStatus("INCOMPLETE");
    await emitUpTo(halfway);
    await interruptHalfway();
    if (!script.incomplete) return playToEnd();
    emitStatus("INCOMPLETE");
    if (script.incomplete !== "error") return;
    const hint = { type: "error", content: translate(settings, "unavailable") };
    stream?.event("hint", { ...hint, clear_response: false, finish_reason: "generation_err" });
  }

  async function run(response: Response, play: () => Promise<void>) {
    const stop = () => stopper.abort();
    stopper = new AbortController();
    stopped = once(stopper.signal, "abort");
    lifetime.addEventListener("abort", stop);
    message.status = "WIP";
    attach(response);
    try {
      await play();
    } catch (error) {
      if (!stopper.signal.aborted) throw error;
      emitStatus("INCOMPLETE");
    } finally {
      lifetime.removeEventListener("abort", stop);
    }
    stream?.event("update_session", { updated_at: epochSeconds() });
    if (!chat.title) {
      chat.title = `About ${textOf(chat.messages[0]!, "REQUEST").slice(0, 24)}`;
      stream?.event("title", { content: chat.title });
    }
    await stream?.close();
  }

  // With no stream attached yet, these go into the snapshot.
  while (position < (script.snapshotOnly ? tokens.length : Math.min(1, tokens.length))) emitToken();
  const ended = run(firstResponse, playFromStart);

  return {
    ended,
    stop: () => stopper.abort(),
    continue: (response: Response) => run(response, playToEnd),

    async resume(response: Response) {
      if (script.drop === "resume-refused") return biz(7, "stream not found");
      if (script.drop === "code-22") await ended;
      if (message.status !== "WIP") return biz(22, "full message", message);
      attach(response);
      resumes.dispatchEvent(new Event("resume"));
      return undefined;
    },
  };
}
