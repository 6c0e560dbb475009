import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { homeDir } from "@/lib/config/home";
import { untrustedCertificate, type NetworkError } from "@/lib/network/network-error";
import { bypassesProxy, proxyFor, proxyRefused, proxyUnreachable } from "@/lib/network/proxy";
import { gitLookup, type GitContext } from "./git-process";

type Variables = Record<string, string>;

/** Debian and Alpine, Fedora, SUSE, macOS. Git cannot be asked which file it was built to read. */
const SYSTEM_ROOTS = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];
const UNTRUSTED = /certificate verification failed|SSL certificate problem|SSL certificate .*verify result/i;

/** The variables that make git take the same way to `address` as our HTTP client does, and trust what that trusts. */
export async function networkVariables(context: GitContext, address: string): Promise<Variables> {
  const url = webUrl(address);
  return url ? { ...proxyVariables(url), ...(await trustVariables(context, url)) } : {};
}

/** Null unless git's words blame a proxy or a certificate. */
export function networkErrorIn(reason: string, address: string): NetworkError | null {
  const url = webUrl(address);
  if (!url) return null;
  if (UNTRUSTED.test(reason)) return untrustedCertificate(url, reason.replace(/^unable to access '.*?': /, ""));
  const proxy = proxyFor(url);
  if (!proxy) return null;
  const status = /(?:tunnel failed, response|Received HTTP code|returned error:(?= 407)) (\d{3})/.exec(reason)?.[1];
  if (status) return proxyRefused(proxy, url, Number(status));
  const silence = /Could not resolve proxy|Failed to connect/i.exec(reason)?.[0];
  return silence ? proxyUnreachable(proxy, silence.toLowerCase()) : null;
}

/** A remote may also be a folder. */
function webUrl(address: string): URL | null {
  return /^https?:/.test(address) ? URL.parse(address) : null;
}

/** We decide, because curl reads NO_PROXY by other rules, ignores HTTP_PROXY in capitals, and proxies loopback. */
function proxyVariables(url: URL): Variables {
  if (bypassesProxy(url)) return { no_proxy: "*", NO_PROXY: "*" };
  const proxy = proxyFor(url);
  if (!proxy) return {};
  const { protocol, username, password, hostname, port } = proxy.url;
  const login = proxy.login ? `${username}:${password}@` : "";
  // Without a port, curl would take 1080.
  const address = `${protocol}//${login}${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  return { [url.protocol === "https:" ? "https_proxy" : "http_proxy"]: address, no_proxy: "", NO_PROXY: "" };
}

/** Git takes one file of authorities, in place of all others. So it gets what it would have read, and ours after that. */
async function trustVariables(context: GitContext, url: URL): Promise<Variables> {
  const usesTls = url.protocol === "https:" || proxyFor(url)?.url.protocol === "https:";
  const extra = usesTls && (await readCertificates(process.env.NODE_EXTRA_CA_CERTS));
  if (!extra) return {};
  const chosen =
    process.env.GIT_SSL_CAINFO ||
    (await gitLookup(context, ["config", "--type=path", "--get-urlmatch", "http.sslCAInfo", url.href]));
  const own = chosen ? await readCertificates(chosen) : await systemRoots();
  const file = await keep(`${own}\n${extra}`);
  return { GIT_SSL_CAINFO: file, GIT_PROXY_SSL_CAINFO: process.env.GIT_PROXY_SSL_CAINFO || file };
}

async function systemRoots(): Promise<string> {
  const roots = await Promise.all([process.env.SSL_CERT_FILE, ...SYSTEM_ROOTS].map(readCertificates));
  return [...new Set(roots)].join("\n").trim() || rootCertificates.join("\n");
}

/** Only the certificates, since such a file may hold a key too. One that cannot be read is passed over, as Node does. */
export async function readCertificates(file: string | undefined): Promise<string> {
  const text = file ? await readFile(/* turbopackIgnore: true */ file, "utf8").catch(() => "") : "";
  return (
    text.match(/-----BEGIN (TRUSTED )?CERTIFICATE-----[^-]+-----END (TRUSTED )?CERTIFICATE-----/g)?.join("\n") ?? ""
  );
}

/** Named by its content and put in place by a rename, so processes share it without a lock. */
async function keep(certificates: string): Promise<string> {
  const hash = createHash("sha256").update(certificates).digest("hex").slice(0, 16);
  const file = join(/* turbopackIgnore: true */ homeDir(), `authorities-${hash}.pem`);
  if (existsSync(file)) return file;
  const draft = `${file}.${randomUUID()}`;
  await writeFile(draft, `${certificates}\n`);
  await rename(draft, file);
  return file;
}
