import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../../../shared/errors.ts";
import { isPublicAddress } from "../../routes/addresses.ts";

/** Connects to a host, or throws the reason not to. */
export type Dial = (host: string, port: number) => Promise<Socket>;

/** The connection uses the very addresses that were checked, so a name cannot change between. */
export async function dialPublic(host: string, port: number): Promise<Socket> {
  const found = await lookup(host, { all: true });
  if (!found.every(({ address }) => isPublicAddress(address))) {
    throw new Error("refused, because it is on a local or private network");
  }
  const socket = connect({
    host,
    port,
    autoSelectFamily: true,
    lookup: (_host, _options, done) => done(null, found),
  });
  await once(socket, "connect");
  return socket;
}

// SOCKS 5 (RFC 1928), as far as Chromium speaks it: no authentication, CONNECT, and hosts as text.
const noAuthentication = Buffer.from([5, 0]);
const connectByName = Buffer.from([5, 1, 0, 3]);
const reply = (code: number) => Buffer.from([5, code, 0, 1, 0, 0, 0, 0, 0, 0]);
const [granted, denied] = [reply(0), reply(2)];

/** A proxy on loopback that makes each connection with `dial`. */
export async function startProxy(
  dial: Dial,
  onFailure: (host: string, port: number, reason: string) => void,
) {
  const clients = new Set<Socket>();

  async function serve(client: Socket): Promise<void> {
    await read(client, (await read(client, 2)).readUInt8(1));
    client.write(noAuthentication);
    if (!(await read(client, 4)).equals(connectByName)) return void client.end(denied);
    const host = String(await read(client, (await read(client, 1)).readUInt8()));
    const port = (await read(client, 2)).readUInt16BE();
    const upstream = await dial(host, port).catch((error: unknown) => {
      onFailure(host.includes(":") ? `[${host}]` : host, port, messageOf(error));
    });
    if (!upstream) return void client.end(denied);
    client.write(granted);
    await pipeline(client, upstream, client).finally(() => upstream.destroy());
  }

  const server = createServer({ noDelay: true }, (client) => {
    clients.add(client);
    // A browser drops connections at any moment.
    client.on("error", () => {}).on("close", () => clients.delete(client));
    serve(client).catch(() => client.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  return {
    server: `socks5://127.0.0.1:${typeof address === "object" && address?.port}`,
    close(): void {
      server.close();
      for (const client of clients) client.destroy();
    },
  };
}

async function read(socket: Socket, length: number): Promise<Buffer> {
  for (;;) {
    const bytes: unknown = socket.read(length);
    if (Buffer.isBuffer(bytes)) return bytes;
    await once(socket, "readable");
  }
}
