import { expect, test, vi } from "vitest";
import { publicUrl } from "./addresses";
import { env } from "./env";

test("blank is unset, and stray whitespace is dropped", () => {
  vi.stubEnv("PORT", " ");
  vi.stubEnv("GH_TOKEN", "token\r\n");
  expect([env("PORT"), env("GH_TOKEN")]).toEqual([3000, "token"]);
});

test.each([
  ["PORT", "70000", "PORT must be a number from 1 to 65535."],
  ["CONTROL_CENTER_URL", "review.example.test", "CONTROL_CENTER_URL must be a URL that begins with"],
  ["CONTROL_CENTER_URL", "https://example.test/review", "CONTROL_CENTER_URL must have no path"],
  ["CONTROL_CENTER_SECRET", "short", "CONTROL_CENTER_SECRET must have at least 16 characters"],
  ["DATABASE_URL", "mysql://localhost/app", "DATABASE_URL must look like postgresql://"],
] as const)("%s=%s is refused by name, and stops nothing else", (name, value, message) => {
  vi.stubEnv(name, value);
  expect(() => env(name)).toThrow(message);
  expect(env("HOST")).toBe("127.0.0.1");
});

test.each([
  [{ HOST: "0.0.0.0" }, "http://127.0.0.1:3000"],
  [{ HOST: "::1", PORT: "8080" }, "http://[::1]:8080"],
  [{ CONTROL_CENTER_URL: "HTTPS://Review.example.test/" }, "https://review.example.test"],
])("the public address under %o is %s", (variables, url) => {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  expect(publicUrl()).toBe(url);
});
