import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmod, rm } from "node:fs/promises";
import { createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { answers, hostAddress } from "../socket/address.ts";
import { secretPath } from "../socket/channel.ts";
import { replaceFile } from "../store/files.ts";
import { restrictToOwner } from "../store/owner-only.ts";

/** Listens on the data folder's socket, once any host that is on its way out has let go of it. */
export async function listen(
  dataDir: string,
  onClient: (socket: Socket, secret: Buffer) => void,
): Promise<void> {
  const address = hostAddress(dataDir);
  const isFile = process.platform !== "win32";
  while (await answers(address)) await sleep(100);

  const secret = randomBytes(32);
  await replaceFile(secretPath(dataDir), secret);
  await restrictToOwner(secretPath(dataDir));
  if (isFile) await rm(address, { force: true });
  const server = createServer((socket) => onClient(socket, secret));
  await once(server.listen(address), "listening");
  if (isFile) await chmod(address, 0o600);
  process.once("exit", () => server.close());
}
