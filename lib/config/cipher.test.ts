import { statSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { decryptSecret, encryptSecret } from "./cipher";
import { homeDir } from "./home";

test("a secret comes back as it was, and is stored differently each time", () => {
  const secret = "-----BEGIN KEY-----\nñ😀\n";
  const [first, second] = [encryptSecret(secret), encryptSecret(secret)];
  expect(first).not.toBe(second);
  expect([decryptSecret(first), decryptSecret(second)]).toEqual([secret, secret]);
});

test("another key is refused with the way out", () => {
  const stored = encryptSecret("token");
  vi.stubEnv("CONTROL_CENTER_SECRET", "another-secret-of-enough-length");
  expect(() => decryptSecret(stored)).toThrow(/Restore the earlier CONTROL_CENTER_SECRET.*enter the credential again/);
});

test("a value that was cut short is refused", () => {
  expect(() => decryptSecret(encryptSecret("token").slice(0, -2))).toThrow("cannot be decrypted");
});

test("without CONTROL_CENTER_SECRET the key is a generated file that only its owner can read", () => {
  vi.stubEnv("CONTROL_CENTER_SECRET", "");
  expect(decryptSecret(encryptSecret("token"))).toBe("token");
  expect(statSync(path.join(homeDir(), "secret")).mode & 0o777).toBe(0o600);
});
