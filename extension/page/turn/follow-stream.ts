import { replyEnding, streamEnding, type Ending } from "../wire/ending.ts";
import { createStream, type Stream } from "../wire/stream.ts";
import { watchTraffic, type Follower } from "../wire/traffic.ts";
import { readCompletion, type Completion } from "./check-request.ts";

/** What is known so far of the page's request and its answer. */
export interface Exchange {
  request?: Completion;
  /** Whether a response is open. */
  isConnected: boolean;
  /** How many pieces of text have come, heartbeats too. */
  pieces: number;
  /** How the latest response ended. */
  ending?: Ending;
  stream: Stream;
}

/** Follows the first completion that the page makes from now on, and its reconnections. */
export function followStream(signal: AbortSignal): Exchange {
  const exchange: Exchange = { isConnected: false, pieces: 0, stream: createStream() };
  let latest: Follower | undefined;

  function connect(): Follower {
    const feed = exchange.stream.connect();
    let start = "";
    const isReply = () => /^\s*[{<]/.test(start);
    const follower: Follower = {
      data(text) {
        if (latest !== follower) return;
        exchange.pieces++;
        if (!start.trim() || isReply()) start += text;
        if (!isReply()) feed(text);
        if (exchange.stream.state.isClosed)
          exchange.ending ??= streamEnding(exchange.stream, false);
      },
      end(status) {
        if (latest !== follower) return;
        exchange.isConnected = false;
        exchange.ending ??=
          isReply() || status >= 400
            ? replyEnding(start, status)
            : streamEnding(exchange.stream, status === 0);
      },
    };
    Object.assign(exchange, { isConnected: true, ending: undefined });
    return (latest = follower);
  }

  watchTraffic((kind, body) => {
    const sent =
      kind === "completion" || kind === "resume" ? (readCompletion(body) ?? {}) : undefined;
    if (kind === "completion" && !exchange.request) {
      exchange.request = sent;
      return connect();
    }
    const isSettled = exchange.ending?.kind === "answer" || exchange.ending?.kind === "error";
    const isOurs = exchange.request && sent?.chat_session_id === exchange.request.chat_session_id;
    return kind === "resume" && isOurs && !isSettled ? connect() : undefined;
  }, signal);
  return exchange;
}
