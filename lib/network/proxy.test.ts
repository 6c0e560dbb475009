import { beforeEach, expect, test, vi } from "vitest";
import { proxyFor } from "./proxy";

const proxyOf = (address: string) => proxyFor(new URL(address))?.url.host ?? null;

beforeEach(() => {
  vi.stubEnv("HTTPS_PROXY", "http://secure.invalid:1");
  vi.stubEnv("HTTP_PROXY", " plain.invalid:2 ");
});

test("each scheme has its variable, and lower case wins unless it is blank", () => {
  vi.stubEnv("https_proxy", " ");
  expect([proxyOf("https://a.invalid"), proxyOf("http://a.invalid")]).toEqual(["secure.invalid:1", "plain.invalid:2"]);
  vi.stubEnv("https_proxy", "http://lower.invalid");
  vi.stubEnv("HTTP_PROXY", "");
  expect([proxyOf("https://a.invalid"), proxyOf("http://a.invalid")]).toEqual(["lower.invalid", null]);
});

test("loopback is direct in every spelling, and what only resembles it is not", () => {
  const names = ["localhost:3000", "LOCALHOST.", "app.localhost", "127.0.0.1", "127.9.9.9", "127.1", "2130706433"];
  for (const host of [...names, "0x7f.1", "0.0.0.0", "[::1]", "[0:0:0:0:0:0:0:1]", "[::ffff:127.0.0.1]", "[::]"]) {
    expect(proxyOf(`http://${host}`), host).toBeNull();
  }
  for (const host of ["localhost.invalid", "127.0.0.1.invalid", "notlocalhost", "192.0.2.1", "[2001:db8::1]"]) {
    expect(proxyOf(`http://${host}`), host).not.toBeNull();
  }
});

test.each([
  ["*", "a.invalid", true],
  ["b.invalid, CORP.invalid", "git.corp.invalid", true],
  [".corp.invalid", "corp.invalid", true],
  ["*.corp.invalid", "git.corp.invalid.", true],
  ["corp.invalid", "notcorp.invalid", false],
  ["corp.invalid:443", "corp.invalid", true],
  ["corp.invalid:443", "corp.invalid:8443", false],
  ["192.0.2.0/24", "192.0.2.7", true],
  ["192.0.2.0/30", "192.0.2.7", false],
  ["2.7", "192.0.2.7", false],
  ["2001:db8::/32", "[2001:db8::1]", true],
  ["[2001:db8::1]:443", "[2001:db8::1]", true],
  [",, . 192.0.2.0/99 192.0.2.0/ :443", "192.0.2.7", false],
  [",, . :443", "a.invalid", false],
])("NO_PROXY=%s and %s: direct is %s", (entries, host, isDirect) => {
  vi.stubEnv("NO_PROXY", entries);
  expect(proxyOf(`https://${host}`) === null).toBe(isDirect);
});

test.each(["socks5://u:hunter2@p.invalid", "http://u:hunter2@", "http://u:12/hunter2@p.invalid", "u:hunter2@p q"])(
  "%s is refused by the variable's name, without its value",
  (value) => {
    vi.stubEnv("https_proxy", value);
    expect(() => proxyOf("https://a.invalid")).toThrow(/^https_proxy must be (?!.*hunter2)/);
    expect(proxyOf("https://localhost")).toBeNull();
  },
);
