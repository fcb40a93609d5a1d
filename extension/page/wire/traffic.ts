import * as z from "zod/mini";
import { endpoints, trafficEvent } from "./endpoints.ts";
import { readJson } from "./json.ts";

// Any script of the page can send these, so they are only ever read as data about our own turn.
const news = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("request"),
    id: z.int(),
    kind: z.enum(Object.values(endpoints)),
    body: z.string(),
  }),
  z.object({ type: z.literal("data"), id: z.int(), text: z.string() }),
  z.object({ type: z.literal("end"), id: z.int(), status: z.int() }),
]);

export type Kind = (typeof endpoints)[keyof typeof endpoints];

export interface Follower {
  data?(text: string): void;
  /** The status is 0 when the connection broke. */
  end(status: number): void;
}

/** Tells `onRequest` of each request that the page makes from now on; it may follow the response. */
export function watchTraffic(
  onRequest: (kind: Kind, body: string) => Follower | undefined,
  signal?: AbortSignal,
): void {
  const followers = new Map<number, Follower | undefined>();
  const hear = (event: Event) => {
    const detail: unknown = event instanceof CustomEvent ? event.detail : undefined;
    const piece = typeof detail === "string" ? readJson(news, detail) : undefined;
    if (piece?.type === "request") followers.set(piece.id, onRequest(piece.kind, piece.body));
    if (piece?.type === "data") followers.get(piece.id)?.data?.(piece.text);
    if (piece?.type === "end") {
      followers.get(piece.id)?.end(piece.status);
      followers.delete(piece.id);
    }
  };
  document.addEventListener(trafficEvent, hear, { signal });
}

/** Follows a response that is of use only once it is whole. */
export function wholeResponse(onEnd: (text: string, status: number) => void): Follower {
  let whole = "";
  return { data: (text) => (whole += text), end: (status) => onEnd(whole, status) };
}
