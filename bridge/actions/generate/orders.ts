import { LRUCache } from "lru-cache";
import { cancellation } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import type { Job } from "../../jobs/job.ts";
import { nameOf, tryInOrder } from "../../routes/in-order.ts";
import type { Attempt } from "../../routes/route.ts";
import { placeOrder, type Delivery, type ImageRoute, type Order } from "./image-api.ts";

interface Placed {
  delivery: Delivery;
  attempts: Attempt[];
  warnings: Warning[];
}

/**
 * Orders whose outcome no caller has had yet. A host that gives up on a slow call often makes it
 * again, and that call takes over the order.
 */
const unclaimed = new LRUCache<string, { jobs: Job[]; placed: Promise<Placed> }>({
  max: 16,
  ttl: 60 * 60_000,
});

/** Orders from the first route that delivers. Once it is sent, cancelling does not call it back. */
export async function orderOnce(
  key: string,
  routes: ImageRoute[],
  order: Order,
  job: Job,
): Promise<Placed> {
  const jobs = [job];
  const open = unclaimed.get(key) ?? { jobs, placed: place(routes, order, jobs) };
  if (!open.jobs.includes(job)) open.jobs.push(job);
  unclaimed.set(key, open);
  return open.placed.catch((error: unknown) => {
    claim(key);
    throw error;
  });
}

/** The next identical call is a wish for another picture. */
export function claim(key: string): void {
  unclaimed.delete(key);
}

async function place(routes: ImageRoute[], order: Order, jobs: Job[]): Promise<Placed> {
  const { dataDir, config } = jobs[0]!;
  const attempts: Attempt[] = [];
  const { value, warnings } = await tryInOrder(
    routes.map((route) => ({ name: nameOf(route), route })),
    async ({ name, route }, signal, onUsage) => {
      if (jobs.every((job) => job.signal.aborted)) throw cancellation();
      for (const job of jobs) job.report({ step: "asking", name });
      return placeOrder(route, order, { dataDir, signal, onUsage });
    },
    {
      seconds: config.timeouts.turn_s,
      waitsForOne: true,
      signal: new AbortController().signal,
      onAttempt: (attempt) => attempts.push(attempt),
    },
  );
  return { delivery: value, attempts, warnings };
}
