import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

/** Reserved, but not private. Proxies that answer DNS themselves put public names in the first. */
const harmless = ["198.18.0.0/15", "203.0.113.0/24", "2001:db8::/32"];

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.parse(address);
  const isIn = (cidr: string) =>
    ipaddr.subnetMatch(parsed, { in: ipaddr.parseCIDR(cidr) }) === "in";
  if (harmless.some(isIn)) return true;
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || isIn("2000::/3"));
}

/** Without the brackets that a URL puts around an IPv6 address. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, "");

export const isLoopback = (host: string): boolean =>
  /^(?:localhost|::1|127(?:\.\d+){3})$/.test(host);

/**
 * Whether a provider may have a link fetched from an address that is not public: only from the
 * server that the user named, or from the same machine if they named a local one.
 */
export function isProvidersOwn(link: URL, provider: URL): boolean {
  const [host, named] = [hostOf(link), hostOf(provider)];
  if (link.origin === provider.origin) return true;
  return isLoopback(named) ? isLoopback(host) : isIP(named) !== 0 && host === named;
}
