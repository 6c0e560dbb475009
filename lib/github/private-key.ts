import { createPrivateKey } from "node:crypto";
import { GitHubError } from "./github-error";

/** An App's key as PKCS#8, however its line breaks fared in a form field or an environment file. */
export function normalizePrivateKey(pasted: string): string {
  const [, label, body = ""] = /-----BEGIN ((?:RSA )?PRIVATE KEY)-----([^-]+)-----END \1-----/.exec(pasted) ?? [];
  const pem = `-----BEGIN ${label}-----\n${body.replace(/\\[rn]|\s/g, "")}\n-----END ${label}-----\n`;
  try {
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === "rsa") return key.export({ type: "pkcs8", format: "pem" }).toString();
  } catch {
    // OpenSSL's wording helps nobody, and the advice below is the same for every cause.
  }
  throw new GitHubError(
    "auth",
    "That is not a GitHub App's private key. Paste the whole .pem file from the App's settings page, its BEGIN and END lines included.",
  );
}
