import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { Socket } from "node:net";
import { join } from "node:path";
import * as z from "zod";
import { buildId } from "../../shared/build.ts";
import { VisionError } from "../../shared/errors.ts";
import { readFrames, writeFrame } from "./frames.ts";

/** One connection between a client and the host, once each has proved itself to the other. */
export interface Channel {
  /** The other end's build. */
  build: string;
  send(message: unknown): void;
  receive<Schema extends z.core.$ZodType>(schema: Schema): Promise<z.output<Schema>>;
}

const greeting = z.object({ nonce: z.string().length(32), build: z.string() });
const proof = z.object({ proof: z.hex().length(64) });
const handshakeMs = 10_000;

export const secretPath = (dataDir: string): string => join(dataDir, "host.secret");

export function disconnected(message = "The link to the browser closed."): VisionError {
  return new VisionError("BROWSER_DISCONNECTED", message);
}

/** A pipe is not protected by the data folder's mode, so both ends prove they can read the secret. */
export async function openChannel(
  socket: Socket,
  side: "client" | "host",
  secret: Buffer,
): Promise<Channel> {
  const frames = readFrames(socket);
  const send = (message: unknown) => writeFrame(socket, message);
  const receive: Channel["receive"] = async (schema) => {
    const frame = await frames.next().catch(() => undefined);
    if (!frame || frame.done) throw disconnected();
    return z.parse(schema, frame.value);
  };
  // A failed write closes the socket, which the next `receive` reports.
  socket.on("error", () => socket.destroy());

  const timer = setTimeout(() => socket.destroy(), handshakeMs);
  try {
    const nonce = randomBytes(16).toString("hex");
    send({ nonce, build: buildId });
    const other = await receive(greeting);
    const sign = (...parts: string[]) => createHmac("sha256", secret).update(parts.join()).digest();
    send({ proof: sign(side, other.nonce, nonce).toString("hex") });
    const expected = sign(side === "host" ? "client" : "host", nonce, other.nonce);
    if (!timingSafeEqual(Buffer.from((await receive(proof)).proof, "hex"), expected)) {
      throw disconnected("The other end of the link does not know the data folder's secret.");
    }
    return { build: other.build, send, receive };
  } finally {
    clearTimeout(timer);
  }
}
