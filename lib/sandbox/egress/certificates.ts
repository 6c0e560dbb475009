import { chmod, readFile, writeFile } from "node:fs/promises";
import { rootCertificates } from "node:tls";
import { READABLE } from "@/lib/sandbox/input-folder";

const SYSTEM_STORES = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];
/** Between them, these are read by Node, Go, uv, pip, Poetry, curl and git. */
const VARIABLES = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "PIP_CERT",
  "REQUESTS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
  "GIT_SSL_CAINFO",
];
/** Only these are copied, since a file may hold a private key too. */
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Puts every authority that the server trusts into the input folder, and returns the variables that name the file. */
export async function shareCertificates(input: string): Promise<Record<string, string>> {
  const files = new Set([...SYSTEM_STORES, ...VARIABLES.flatMap((name) => process.env[name] || [])]);
  const texts = await Promise.all([...files].map((file) => readFile(file, "utf8").catch(() => "")));
  const certificates = new Set([...rootCertificates, ...(texts.join("\n").match(CERTIFICATE) ?? [])]);
  await writeFile(`${input}/certificates.pem`, `${[...certificates].join("\n")}\n`);
  await chmod(`${input}/certificates.pem`, READABLE);
  return Object.fromEntries(VARIABLES.map((name) => [name, "/input/certificates.pem"]));
}
