import type { Socket } from "node:net";
import type { Chunk } from "../../shared/commands.ts";
import { toFailure } from "../../shared/errors.ts";
import { openChannel, type Channel } from "../socket/channel.ts";
import { payload, request, type Response } from "../socket/requests.ts";
import { look, serve, type Host } from "./commands.ts";

/** A client that is stopped in its terminal must not hold the queue. */
const handOverMs = 30_000;

/** Answers the one request of a connection. */
export async function answerClient(socket: Socket, secret: Buffer, host: Host): Promise<void> {
  const gone = new AbortController();
  socket.once("close", () => gone.abort());
  const channel = await openChannel(socket, "host", secret).catch(() => undefined);
  if (!channel) return void socket.destroy();

  const outcome = await dispatch(channel, socket, host, gone.signal).then(
    (value): Response => ({ type: "done", value: value ?? null }),
    (error: unknown): Response => ({ type: "failed", failure: toFailure(error) }),
  );
  channel.send(outcome);
  socket.destroySoon();
}

async function dispatch(
  channel: Channel,
  socket: Socket,
  host: Host,
  signal: AbortSignal,
): Promise<unknown> {
  const asked = await channel.receive(request);
  /** A socket tells of its end only while it is read, so one read is always under way. */
  const readAhead = () => {
    const next = channel.receive(payload);
    next.catch(() => socket.destroy());
    return next;
  };
  let next = readAhead();

  async function fetch() {
    const timer = setTimeout(() => socket.destroy(), handOverMs);
    channel.send({ type: "your_turn" });
    try {
      for (const chunks: Chunk[] = []; ;) {
        const part = await next;
        next = readAhead();
        if (part.type !== "chunk") return { command: part, chunks };
        chunks.push(part);
      }
    } finally {
      clearTimeout(timer);
    }
  }

  switch (asked.type) {
    case "queue":
      return serve(
        { ...asked, fetch, onProgress: (progress) => channel.send(progress) },
        host,
        signal,
      );
    case "look":
      return look(asked.what, host, signal);
    case "ping":
      return host.worker.whenReady();
    case "resume":
      host.accountState.resume();
      return host.accountState.saved();
  }
}
