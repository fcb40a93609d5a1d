import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect, type Socket } from "node:net";
import { addAbortSignal } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { buildId } from "../../shared/build.ts";
import { chunkBytes, type Command, type Progress } from "../../shared/commands.ts";
import { fromFailure, VisionError } from "../../shared/errors.ts";
import { isProfileOpen } from "./profile.ts";
import { hostAddress } from "./address.ts";
import { disconnected, openChannel, secretPath, type Channel } from "./channel.ts";
import { response, type Request } from "./requests.ts";

export interface Link {
  dataDir: string;
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The host takes turns between clients, and a process is one client. */
const client = randomUUID();
/** The worker restarts a dead host within a second; this allows for a slow machine. */
const hostRestartMs = 4000;

/** Runs a command in the work tab when the queue reaches it. */
export function queueCommand(command: Command, images: Buffer[], link: Link): Promise<unknown> {
  return askHost({ type: "queue", client, sends: command.type === "turn" }, link, (channel) => {
    for (const [image, bytes] of images.entries()) {
      for (let start = 0; start < bytes.length; start += chunkBytes) {
        channel.send({
          type: "chunk",
          image,
          base64: bytes.toString("base64", start, start + chunkBytes),
        });
      }
    }
    channel.send(command);
  });
}

export async function askHost(
  request: Request,
  link: Link,
  onTurn?: (channel: Channel) => void,
): Promise<unknown> {
  for (let attempt = 1; ; attempt++) {
    const { socket, channel } = await reachHost(link);
    let handedOver = false;
    let sending = false;
    try {
      if (channel.build !== buildId) {
        throw new VisionError(
          "EXTENSION_OUTDATED",
          "The open browser runs another build of DS-VISION.",
        );
      }
      channel.send(request);
      for (;;) {
        const message = await channel.receive(response).catch(() => undefined);
        link.signal.throwIfAborted();
        if (!message) break;
        if (message.type === "done") return message.value;
        if (message.type === "failed") throw fromFailure(message.failure);
        if (message.type === "your_turn") onTurn?.(channel);
        else link.onProgress?.(message);
        handedOver ||= message.type === "your_turn";
        sending ||= message.type === "sending";
      }
    } finally {
      socket.destroy();
    }
    // Only a command that never left this process is certain not to have been sent.
    if (handedOver || attempt === 3) {
      if (request.type !== "queue" || !request.sends) throw disconnected();
      const fate = sending ? "was sent" : "may have been sent";
      throw disconnected(
        `The link to the browser closed. The message ${fate}, so it was not repeated.`,
      );
    }
  }
}

async function reachHost({ dataDir, signal }: Link): Promise<{ socket: Socket; channel: Channel }> {
  const deadline = Date.now() + hostRestartMs;
  for (;;) {
    let socket: Socket | undefined;
    try {
      socket = addAbortSignal(signal, connect(hostAddress(dataDir)));
      await once(socket, "connect");
      return {
        socket,
        channel: await openChannel(socket, "client", await readFile(secretPath(dataDir))),
      };
    } catch (error) {
      socket?.destroy();
      signal.throwIfAborted();
      throwIfDenied(error);
    }
    if (!(await isProfileOpen(dataDir))) {
      throw new VisionError("BROWSER_NOT_RUNNING", "The DS-VISION browser window is not open.");
    }
    if (Date.now() > deadline) {
      throw new VisionError(
        "BROWSER_DISCONNECTED",
        "The window is open, but its extension is not connected.",
        {
          manual_action: "Run `ds-vision browser --detach`, which shows how to load the extension.",
        },
      );
    }
    await sleep(50, undefined, { signal });
  }
}

const denial = z.object({ code: z.enum(["EPERM", "EACCES"]) });

/** As from a pipe that an elevated browser made, or a socket outside an agent's sandbox. */
function throwIfDenied(error: unknown): void {
  const { data } = denial.safeParse(error);
  if (!data) return;
  const problem = `The link to the browser refuses this process (${data.code}).`;
  throw new VisionError("BROWSER_DISCONNECTED", problem, {
    refused: true,
    manual_action:
      "Run the agent and `ds-vision browser` as the same user, neither as administrator, and outside any sandbox that blocks local sockets.",
  });
}
