import { isIPv4 } from "node:net";

/** This machine, written like `gui.allowed_hosts`. No other name is believed to be it. */
export const loopbackHosts = ["localhost", "*.localhost", "[::1]", "127.0.0.0/8"];

export function isLoopback({ hostname }: URL): boolean {
  if (isIPv4(hostname)) return hostname.startsWith("127.");
  return hostname === "[::1]" || /(?:^|\.)localhost$/.test(hostname);
}

export function portOf({ port, protocol }: URL): string {
  return port || (protocol === "https:" ? "443" : "80");
}

/** The parts of `*.example.com:8080`, with the name in the form that a URL gives it. */
export function parsePattern(pattern: string) {
  const [, wildcard = "", name = "", port] = /^(\*\.)?(.*?)(?::(\d+))?$/.exec(pattern) ?? [];
  return { wildcard, name: name.includes("/") ? name : new URL(`http://${name}`).hostname, port };
}

/** With no list, any host will do. */
export function isListed(url: URL, hosts: string[] | undefined): boolean {
  const matches = (pattern: string) => {
    const { wildcard, name, port } = parsePattern(pattern);
    if (port && port !== portOf(url)) return false;
    return wildcard ? url.hostname.endsWith(`.${name}`) : url.hostname === name;
  };
  return hosts?.some(matches) ?? true;
}

/** Why an address cannot be opened at all, if it cannot. */
export function faultOfAddress(address: string): string | undefined {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    return "expected an address that begins with http:// or https://.";
  }
  const { username, password } = new URL(address);
  return username || password ? "leave out the name and password." : undefined;
}
