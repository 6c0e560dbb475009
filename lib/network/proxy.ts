import { BlockList, isIP } from "node:net";
import { unescape } from "node:querystring";
import { NetworkError } from "./network-error";

export interface Proxy {
  /** The variable that names it, as the user spelled it. */
  variable: string;
  /** With the user name and password, so never to be shown. Its `host` may be. */
  url: URL;
  /** `user:password`, or null. */
  login: string | null;
}

const LOOPBACK = ["localhost", "127.0.0.0/8", "::1", "0.0.0.0", "::"];

/** Whether no proxy may be used for this address. */
export function bypassesProxy(url: URL): boolean {
  const entries = readVariable("NO_PROXY")?.value.toLowerCase() ?? "";
  return [...LOOPBACK, ...entries.split(/[\s,]+/)].some((entry) => matches(url, entry));
}

/** Null when the address is reached directly. */
export function proxyFor(url: URL): Proxy | null {
  return bypassesProxy(url) ? null : readProxy(url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY");
}

export function readProxy(name: "HTTPS_PROXY" | "HTTP_PROXY"): Proxy | null {
  const setting = readVariable(name);
  if (!setting) return null;
  const { variable, value } = setting;
  const url = URL.parse(value.includes("://") ? value : `http://${value}`);
  // An unescaped / ? or # in a password ends the host early, and the rest of the password would be taken for a path.
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname + url.search + url.hash !== "/") {
    throw new NetworkError(
      `${variable} must be the address of an HTTP proxy, such as http://proxy.example.com:3128 or http://user:password@proxy.example.com:3128. Percent-encode any / ? or # in the password.`,
    );
  }
  const login = url.username || url.password ? unescape(`${url.username}:${url.password}`) : null;
  return { variable, url, login };
}

export function proxyRefused({ variable, url, login }: Proxy, target: URL, status: number): NetworkError {
  const proxy = `The proxy ${url.host}`;
  if (status === 407) {
    return new NetworkError(
      login
        ? `${proxy} refused the user name and password (407). Correct them in ${variable}.`
        : `${proxy} asks for a user name and password (407). Set ${variable} to ${url.protocol}//USER:PASSWORD@${url.host}.`,
    );
  }
  const bypass = `add ${target.hostname} to NO_PROXY if this machine reaches it directly`;
  return status >= 500
    ? new NetworkError(`${proxy} could not reach ${target.host} (${status}). Check the address, or ${bypass}.`, true)
    : new NetworkError(
        `${proxy} refused to connect to ${target.host} (${status}). Have it allow that host, or ${bypass}.`,
      );
}

export function proxyUnreachable({ variable, url }: Proxy, reason: string): NetworkError {
  return new NetworkError(`Could not connect to the proxy ${url.host} (${reason}). Check ${variable}.`, true);
}

/** Lower case wins, as it does for curl. Blank means unset. */
function readVariable(name: string): { variable: string; value: string } | undefined {
  return [name.toLowerCase(), name]
    .map((variable) => ({ variable, value: process.env[variable]?.trim() ?? "" }))
    .find(({ value }) => value !== "");
}

/** An entry is `*`, a name with all below it, an IP address or a range of them. It may end in a port. */
function matches(url: URL, entry: string): boolean {
  if (entry === "*") return true;
  const [, pattern = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const host = bare(url.hostname);
  const [name = "", bits] = pattern.split("/").map(bare);
  if (!isIP(host)) return name !== "" && (host === name || host.endsWith(`.${name}`));

  const mostBits = isIP(name) === 4 ? 32 : 128;
  if (!isIP(name) || !/^\d+$/.test(bits ?? "0") || Number(bits) > mostBits) return false;
  const range = new BlockList();
  range.addSubnet(name, Number(bits ?? mostBits), familyOf(name));
  return range.check(host, familyOf(host));
}

const bare = (host: string): string => host.replace(/^(\*?\.|\[)|[.\]]$/g, "");
const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 4 ? "ipv4" : "ipv6");
