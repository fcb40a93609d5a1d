import { VisionError } from "../../shared/errors.ts";

const maxWaiting = 100;

interface Place {
  client: string;
  admit(): void;
  refuse(error: unknown): void;
  onPosition(ahead: number): void;
}

export type Queue = ReturnType<typeof createQueue>;

/** One job at a time. Clients take turns, so one with many jobs cannot starve the others. */
export function createQueue(onChange: () => void) {
  /** Each client's line, in the order that the clients will be served. */
  const lines = new Map<string, Place[]>();
  let serving: string | undefined;

  function inOrder(): Place[] {
    return [...lines.values()]
      .flatMap((line) => line.map((place, round) => ({ place, round })))
      .sort((a, b) => a.round - b.round)
      .map(({ place }) => place);
  }

  function remove(place: Place): void {
    const rest = lines.get(place.client)?.filter((other) => other !== place) ?? [];
    if (rest.length > 0) lines.set(place.client, rest);
    else lines.delete(place.client);
  }

  function advance(): void {
    const next = serving === undefined ? inOrder()[0] : undefined;
    if (next) {
      serving = next.client;
      remove(next);
      next.admit();
    }
    for (const [index, place] of inOrder().entries()) place.onPosition(index + 1);
    onChange();
  }

  function release(client: string): void {
    const line = lines.get(client);
    lines.delete(client);
    if (line) lines.set(client, line);
    serving = undefined;
    advance();
  }

  async function run<Value>(
    { client, onPosition }: Pick<Place, "client" | "onPosition">,
    work: () => Promise<Value>,
    signal: AbortSignal,
  ): Promise<Value> {
    signal.throwIfAborted();
    if (inOrder().length >= maxWaiting) {
      throw new VisionError("QUEUE_FULL", `${maxWaiting} questions are already waiting.`);
    }
    await new Promise<void>((admit, refuse) => {
      const place = { client, onPosition, admit, refuse };
      lines.set(client, [...(lines.get(client) ?? []), place]);
      signal.addEventListener("abort", () => {
        remove(place);
        refuse(signal.reason);
        advance();
      });
      advance();
    });
    try {
      return await work();
    } finally {
      release(client);
    }
  }

  function refuseWaiting(error: unknown): void {
    for (const place of inOrder()) place.refuse(error);
    lines.clear();
    onChange();
  }

  return { run, refuseWaiting, size: () => inOrder().length + (serving === undefined ? 0 : 1) };
}
