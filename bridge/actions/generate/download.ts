import { lookup } from "node:dns";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { readAtMost } from "../../routes/api/bounded.ts";
import { hostOf, isProvidersOwn, isPublicAddress } from "./addresses.ts";

const megabytes = 48;
const seconds = 120;
const redirects = 3;

/** Fetches a picture that a provider links to. The request has no key and no cookies. */
export async function download(link: string, provider: URL, signal: AbortSignal): Promise<Buffer> {
  const timeout = AbortSignal.timeout(seconds * 1000);
  const either = AbortSignal.any([signal, timeout]);
  try {
    let url = new URL(link, provider);
    for (let hops = 0; hops <= redirects; hops++) {
      const response = await get(url, provider, either);
      const { statusCode = 0, headers } = response;
      if (statusCode === 200) return await readAtMost(response, megabytes);
      response.destroy();
      if (!headers.location) throw new Error(`its server replied ${statusCode}`);
      url = new URL(headers.location, url);
    }
    throw new Error(`it redirects more than ${redirects} times`);
  } catch (error) {
    throw timeout.aborted ? new Error(`it took more than ${seconds} s`) : error;
  }
}

/** Not `fetch`, which cannot check the address that it is about to connect to. */
function get(url: URL, provider: URL, signal: AbortSignal): Promise<IncomingMessage> {
  const client = { "http:": http, "https:": https }[url.protocol];
  if (!client) throw new Error("its link is not http(s)");
  const isOwn = isProvidersOwn(url, provider);
  if (!isOwn && isIP(hostOf(url)) && !isPublicAddress(hostOf(url))) throw notPublic();
  const options = { signal, agent: false, ...(!isOwn && { lookup: publicLookup }) };
  return new Promise((resolve, reject) => client.get(url, options, resolve).on("error", reject));
}

/** The connection uses the very addresses that were checked, so a name cannot change between. */
const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, options, (error, found, family) => {
    if (error) return done(error, found, family);
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    done(addresses.every(isPublicAddress) ? null : notPublic(), found, family);
  });
};

const notPublic = () => new Error("its link leads to a local or private address");
