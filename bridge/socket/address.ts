import { hash } from "node:crypto";
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";

/** A socket's path holds 104 bytes on macOS, with its closing zero. */
const maxSocketBytes = 103;

/** Where the host listens. Hosts strip the environment, so only the data folder decides. */
export function hostAddress(dataDir: string, platform = process.platform): string {
  const folder = realpathSync.native(dataDir);
  const name = `ds-vision-${hash("sha256", folder).slice(0, 24)}`;
  if (platform === "win32") return `\\\\.\\pipe\\${name}`;
  const socket = join(folder, "host.sock");
  // Like a pipe, a socket outside the folder rests on the secret that both ends prove they know.
  return Buffer.byteLength(socket) <= maxSocketBytes ? socket : `/tmp/${name}.sock`;
}

/** Whether anything listens there. */
export async function answers(address: string): Promise<boolean> {
  const probe = connect(address);
  return once(probe, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => probe.destroy());
}
