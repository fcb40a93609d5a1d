import { createParser } from "eventsource-parser";
import { atMost } from "./bounded.ts";
import { rootCause } from "./network.ts";

/** Room for the largest generated picture, in base64. */
const replyMegabytes = 64;

export interface Received {
  /** A reply that is not a stream, and its value if it is JSON. */
  text: string;
  body?: unknown;
  /** The JSON of each event of a stream. */
  events: unknown[];
  /** Whether the stream said that it was over. */
  isDone: boolean;
  /** Why the reply could not be read to its end. */
  failure?: string;
}

/** Goes by the content, since some gateways stream unasked, some never do, and some mislabel it. */
export async function receive(body: AsyncIterable<Uint8Array> | null): Promise<Received> {
  const received: Received = { text: "", events: [], isDone: false };
  const parser = createParser({
    onEvent({ data }) {
      if (data.trim() === "[DONE]") received.isDone = true;
      else if (data.trim()) received.events.push(jsonOf(data));
    },
  });
  const decoder = new TextDecoder();
  let isJson: boolean | undefined;
  try {
    for await (const chunk of atMost(body, replyMegabytes)) {
      const part = decoder.decode(chunk, { stream: true });
      if (part.trim()) isJson ??= /^\s*[[{]/.test(part);
      if (received.events.length === 0) received.text += part;
      if (!isJson) parser.feed(part);
      if (received.isDone) break;
    }
    // The last event may lack its blank line.
    parser.feed("\n\n");
  } catch (error) {
    received.failure = rootCause(error);
  }
  return { ...received, body: isJson ? jsonOf(received.text) : undefined };
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
