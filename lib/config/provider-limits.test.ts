import { expect, test, vi } from "vitest";
import { env } from "./env";
import { providerOf } from "./provider-limits";

function read(typed: string) {
  vi.stubEnv("CONTROL_CENTER_PROVIDER_REQUESTS", typed);
  return env("CONTROL_CENTER_PROVIDER_REQUESTS");
}

test.each([
  ["", "https://api.openai.com/v1", "api.openai.com:443", 100],
  ["40", "http://gpu/v1", "gpu:80", 40],
  [" 40 , GPU:11434 = 2, ", "http://gpu:11434/v1", "gpu:11434", 2],
  ["", "http://localhost:11434/v1", "localhost:11434", 1],
  ["40", "http://gpu:11434/v1", "gpu:11434", 1],
  ["40,gpu:11434=2", "http://gpu:8000/v1", "gpu:8000", 40],
  ["gpu=3,gpu:11434=2", "http://gpu:8000/v1", "gpu:8000", 3],
  ["api.openai.com:443=7", "https://api.openai.com/v1", "api.openai.com:443", 7],
  ["[::1]:8000=5", "http://[::1]:8000", "[::1]:8000", 5],
])("%j gives %s its limit", (typed, baseUrl, provider, limit) => {
  expect(providerOf(baseUrl, read(typed))).toEqual({ provider, limit });
});

test.each([
  ["0", "must be numbers from 1 to 9999"],
  ["many", "must be numbers from 1 to 9999"],
  ["https://api.openai.com=5", "such as 100,localhost:11434=2"],
  ["1,000", "must be numbers from 1 to 9999"],
  ["4,8", "gives two limits for all providers"],
  ["gpu=4,GPU=8", "gives two limits for gpu"],
])("%j is refused", (typed, message) => {
  expect(() => read(typed)).toThrow(message);
});
