import { generateKeyPairSync } from "node:crypto";
import { expect, it } from "vitest";
import { normalizePrivateKey } from "./private-key";

const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const pkcs1 = privateKey.export({ type: "pkcs1", format: "pem" }).toString();
const pkcs8 = privateKey.export({ type: "pkcs8", format: "pem" }).toString();

it.each(
  Object.entries({
    "PKCS#1": pkcs1,
    "PKCS#8": pkcs8,
    "CRLF and a BOM": `\uFEFF${pkcs1.replaceAll("\n", "\r\n")}`,
    "quotes and escaped line breaks": JSON.stringify(pkcs1),
    "one line": pkcs8.replaceAll("\n", " "),
  }),
)("reads a key with %s", (_, pasted) => expect(normalizePrivateKey(pasted)).toBe(pkcs8));

it.each(
  Object.entries({
    "a public key": publicKey.export({ type: "spki", format: "pem" }).toString(),
    "half a key": pkcs1.slice(0, 800),
    "a client secret": "0123456789abcdef",
  }),
)("refuses %s", (_, pasted) => expect(() => normalizePrivateKey(pasted)).toThrow("Paste the whole .pem file"));
