import { BlockList, isIP } from "node:net";

function blockListOf(subnets: string[]): BlockList {
  const list = new BlockList();
  for (const [address = "", prefix] of subnets.map((subnet) => subnet.split("/"))) {
    list.addSubnet(address, Number(prefix), familyOf(address));
  }
  return list;
}

const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4");

// 198.18.0.0/15 is left out: proxies that answer DNS themselves put all public names there.
const privateV4 = blockListOf([
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.168.0.0/16",
  "224.0.0.0/3",
]);
const globalV6 = blockListOf(["2000::/3"]);
/** Teredo and 6to4 wrap an IPv4 address, which may be a private one. */
const tunnelsV6 = blockListOf(["2001::/32", "2002::/16"]);

export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 4) return !privateV4.check(address);
  return globalV6.check(address, "ipv6") && !tunnelsV6.check(address, "ipv6");
}

/** Without the brackets that a URL puts around an IPv6 address. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, "");

const isLoopback = (host: string) => /^(?:localhost|::1|127(?:\.\d+){3})$/.test(host);

/**
 * Whether a provider may have a link fetched from an address that is not public: only from the
 * server that the user named, or from the same machine if they named a local one.
 */
export function isProvidersOwn(link: URL, provider: URL): boolean {
  const [host, named] = [hostOf(link), hostOf(provider)];
  if (link.origin === provider.origin) return true;
  return isLoopback(named) ? isLoopback(host) : isIP(named) !== 0 && host === named;
}
