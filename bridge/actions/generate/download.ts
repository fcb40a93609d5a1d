import { lookup } from "node:dns";
import { lookup as resolveName } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { buffer } from "node:stream/consumers";
import { request, type Dispatcher } from "undici";
import { hostOf, isProvidersOwn, isPublicAddress } from "../../routes/addresses.ts";
import { atMost } from "../../routes/api/bounded.ts";
import { dispatcherFor, proxyFor } from "../../routes/api/network.ts";
import type { Endpoint } from "../../store/opt-in-settings.ts";

const megabytes = 48;
const redirects = 3;

type Origin = Pick<Endpoint, "base_url" | "proxy">;

/** A link that nobody should fetch, however often they try. */
export class RefusedLink extends Error {}

/** Fetches a picture that a provider links to. The request has no key and no cookies. */
export async function download(link: string, origin: Origin, signal: AbortSignal): Promise<Buffer> {
  let url = new URL(link, origin.base_url);
  for (let hops = 0; hops <= redirects; hops++) {
    const dispatcher = await checkedDispatcher(url, origin);
    try {
      const { statusCode, headers, body } = await request(url, { dispatcher, signal });
      if (statusCode === 200) return await buffer(atMost(body, megabytes));
      body.on("error", () => {});
      if (typeof headers.location !== "string") throw new Error(`its server replied ${statusCode}`);
      url = new URL(headers.location, url);
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new RefusedLink(`it redirects more than ${redirects} times`);
}

async function checkedDispatcher(url: URL, origin: Origin): Promise<Dispatcher> {
  if (!/^https?:$/.test(url.protocol)) throw new RefusedLink("its link is not http(s)");
  if (isProvidersOwn(url, new URL(origin.base_url))) return dispatcherFor(url, origin);
  // No lookup sees a number, or a name that a proxy resolves. Only the proxy may know that name.
  if (isIP(hostOf(url)) || proxyFor(url, origin)) {
    const found = await resolveName(hostOf(url), { all: true }).catch(() => []);
    if (!found.every(({ address }) => isPublicAddress(address))) throw notPublic();
  }
  return dispatcherFor(url, origin, publicLookup);
}

/** The connection uses the very addresses that were checked, so a name cannot change between. */
const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, options, (error, found, family) => {
    if (error) return done(error, found, family);
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    done(addresses.every(isPublicAddress) ? null : notPublic(), found, family);
  });
};

const notPublic = () => new RefusedLink("its link leads to a local or private address");
