import type { Socket } from "node:net";
import type { Chunk } from "../../shared/commands.ts";
import { toFailure } from "../../shared/errors.ts";
import { openChannel, type Channel } from "../link/channel.ts";
import { payload, request, type Response } from "../link/requests.ts";
import { look, serve, type Desk } from "./desk.ts";

/** A client that is stopped in its terminal must not hold the queue. */
const handOverMs = 30_000;

/** Answers the one request of a connection. */
export async function answerClient(socket: Socket, secret: Buffer, desk: Desk): Promise<void> {
  const gone = new AbortController();
  socket.once("close", () => gone.abort());
  const channel = await openChannel(socket, "host", secret).catch(() => undefined);
  if (!channel) return void socket.destroy();

  const outcome = await dispatch(channel, socket, desk, gone.signal).then(
    (value): Response => ({ type: "done", value: value ?? null }),
    (error: unknown): Response => ({ type: "failed", failure: toFailure(error) }),
  );
  channel.send(outcome);
  socket.destroySoon();
}

async function dispatch(
  channel: Channel,
  socket: Socket,
  desk: Desk,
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
        desk,
        signal,
      );
    case "look":
      return look(asked.what, desk, signal);
    case "ping":
      return desk.worker.whenReady();
    case "resume":
      desk.standing.resume();
      return desk.standing.saved();
  }
}
