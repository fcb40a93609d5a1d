import { realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { VisionError } from "../../../shared/errors.ts";
import { resolveInputPath } from "../../image/io/paths.ts";
import type { Context } from "../../jobs/job.ts";
import { faultOfAddress, isListed, isLoopback, loopbackHosts, portOf } from "../page/hosts.ts";
import type { Network } from "../page/network.ts";
import { folderOrigin } from "./folder.ts";

/** What to capture, and where the browser may go from there. */
export interface Site extends Pick<Network, "direct" | "mayOpen"> {
  url: URL;
  /** The real path of a local page. */
  file?: string;
}

export async function findSite(input: string, { cwd, config: { gui } }: Context): Promise<Site> {
  const listed = (gui.enabled && gui.allowed_hosts) || [];
  const isPermitted = (url: URL) => gui.enabled && isListed(url, gui.allowed_hosts);
  const local = {
    direct: [...loopbackHosts, ...listed],
    mayOpen: (url: URL) => isLoopback(url) || isPermitted(url),
  };

  const url = addressIn(input.trim());
  if (!url) return { ...local, ...(await findFile(input, cwd)) };
  if (isLoopback(url)) return { ...local, url };
  if (isPermitted(url)) {
    return { url, direct: [`${url.hostname}:${portOf(url)}`, ...listed], mayOpen: isPermitted };
  }
  const reason = gui.enabled ? "gui.allowed_hosts does not list it" : "gui.enabled is off";
  throw refused(`${url.host} is not a loopback address, and ${reason}.`);
}

const refused = (problem: string) => new VisionError("CAPTURE_URL_REFUSED", `input: ${problem}`);

function addressIn(input: string): URL | undefined {
  const isBare = /^(?:localhost|[\d.]{7,15}|\[::1?\]|[\w.-]{2,}(?=:\d))(?::\d+)?(?:[/?#]|$)/i;
  const address = isBare.test(input) ? `http://${input}` : input;
  if (
    !/^(?!file:)(?:[a-z][\w+.-]+:\/\/|(?:about|data|javascript|view-source|blob):)/i.test(address)
  ) {
    return undefined;
  }
  const fault = faultOfAddress(address);
  if (fault) throw refused(fault);
  const url = new URL(address);
  // A server that listens on every interface prints this as its address.
  if (url.hostname === "0.0.0.0" || url.hostname === "[::]") url.hostname = "localhost";
  // The host goes into the browser's rules, where a comma or a star would mean more.
  if (/[^\w.:[\]-]/.test(url.hostname)) throw refused("the host is not a valid name.");
  return url;
}

async function findFile(input: string, cwd: string): Promise<{ file: string; url: URL }> {
  const [, bare = input, route = ""] = /^(.*\.x?html?)([?#].*)$/is.exec(input) ?? [];
  let file: string;
  try {
    const path = await resolveInputPath(bare, cwd);
    file = await realpath((await stat(path)).isDirectory() ? join(path, "index.html") : path);
  } catch {
    throw new VisionError("INPUT_NOT_FOUND", `input: there is no page at ${bare.slice(0, 300)}.`, {
      manual_action: "Pass the path of an HTML file, or an address that begins with http://.",
    });
  }
  if (!/\.(?:x?html?|svg)$/i.test(file) || !(await stat(file)).isFile()) {
    throw new VisionError("INVALID_REQUEST", `input: ${file} is not an HTML or SVG file.`);
  }
  return { file, url: new URL(`/${encodeURIComponent(basename(file))}${route}`, folderOrigin) };
}
