import { VisionError } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import type { Warning } from "../../shared/warning.ts";
import type { Job } from "../jobs/job.ts";
import type { Question, Reply, Route, Upload } from "../routes/route.ts";
import { warningFor } from "./warnings.ts";

/** One new chat and its answer. A and B observe; C settles what they left open. */
export interface Round extends Reply {
  id: "A" | "B" | "C";
  prompt: string;
}

/** A prompt for a model that writes x first, or for one that writes y first. */
export type Prompt = (yFirst: boolean) => string;

interface RoundsPlan {
  prompt: Prompt;
  images: Upload[];
  /** Stop after A. */
  single: boolean;
  /** Whether A needs no second look. Where this is given, B waits for it. */
  isSettled?: () => Promise<boolean>;
  /** Names this message in progress reports, where a job has several. */
  label?: string;
  /** Runs each time that a message leaves: the moment to begin work that the model's time hides. */
  onSend?: () => void;
  /** Runs as soon as a round has its answer. What it throws is that round's failure. */
  onRound?: (round: Round) => void | Promise<void>;
  /** The prompt for C, or nothing when the two answers leave nothing open. */
  thirdPrompt(): Promise<Prompt | undefined>;
}

export interface Rounds {
  /** One or two. */
  observations: [Round, ...Round[]];
  arbitration?: Round;
  /** Why a planned round is absent. */
  failure?: Warning;
}

/**
 * Asks A and B the same thing in separate chats, then C if need be. It fails only if no round
 * answered or the job was cancelled, because an answer that was paid for is worth returning.
 */
export async function askRounds(plan: RoundsPlan, route: Route, job: Job): Promise<Rounds> {
  async function ask(id: Round["id"], prompt: Prompt): Promise<Round> {
    job.signal.throwIfAborted();
    const onPhase = (phase: Phase) => job.report({ ...phase, round: id, part: plan.label });
    onPhase({ step: "starting" });
    const { images, onSend } = plan;
    const round = { ...(await askInOrder(route, prompt, { images, onPhase, onSend }, job)), id };
    await plan.onRound?.(round);
    return round;
  }
  function lost(id: Round["id"], error: unknown): Warning {
    job.signal.throwIfAborted();
    return warningFor(error, `Round ${id} failed, so what it would have checked is unverified.`);
  }

  const first = ask("A", plan.prompt);
  if (plan.single) return { observations: [await first] };
  if (route.limits.concurrency === 1 || plan.isSettled) await first;
  if (await plan.isSettled?.()) return { observations: [await first] };
  const [a, b] = await Promise.allSettled([first, ask("B", plan.prompt)]);
  if (a.status === "rejected") {
    if (b.status === "rejected") throw a.reason;
    return { observations: [b.value], failure: lost("A", a.reason) };
  }
  if (b.status === "rejected") return { observations: [a.value], failure: lost("B", b.reason) };

  const observations: Rounds["observations"] = [a.value, b.value];
  const prompt = await plan.thirdPrompt();
  if (prompt === undefined) return { observations };
  try {
    return { observations, arbitration: await ask("C", prompt) };
  } catch (error) {
    return { observations, failure: lost("C", error) };
  }
}

/** The reply, with the wording of the prompt that its model was sent. */
export async function askInOrder(
  route: Route,
  prompt: Prompt,
  question: Omit<Question, "prompt">,
  { signal }: Job,
): Promise<Reply & { prompt: string }> {
  const [xFirst, yFirst] = [prompt(false), prompt(true)];
  refuseLongPrompt(xFirst, route);
  const reply = await route.ask({ ...question, prompt: xFirst, yxyxPrompt: yFirst }, signal);
  return { ...reply, prompt: reply.boxOrder === "yxyx" ? yFirst : xFirst };
}

export function refuseLongPrompt(prompt: string, { limits }: Route): void {
  if (prompt.length <= limits.promptLength) return;
  const message = `The prompt would be ${prompt.length} characters, and the model takes ${limits.promptLength}.`;
  throw new VisionError("PROMPT_TOO_LONG", message);
}
