import { setTimeout as sleep } from "node:timers/promises";

/** The waits before each further try, as parts of `timeouts.retry_s`: 0.5 and 1.5 s by default. */
const waits = [0.1, 0.3];

/** Tries up to three times, while `isPassing` says that a failure may be over in a moment. */
export async function retryBriefly<Value>(
  attempt: () => Promise<Value>,
  isPassing: (error: unknown) => boolean,
  { seconds, signal }: { seconds: number; signal?: AbortSignal },
): Promise<Value> {
  for (const wait of waits) {
    try {
      return await attempt();
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
    await sleep(wait * seconds * 1000, undefined, { signal });
  }
  return attempt();
}
