import { expect, test, vi } from "vitest";
import { createBackoff } from "./backoff";
import { modelConfigSchema } from "./config";
import { Failure } from "./failure";
import { connect, failing, modelAt, raw, serve } from "./testing/connect";

test.each([
  ["unreachable", 5, failing(503, "Busy", { code: "server_is_overloaded" })],
  ["unreachable", 5, raw(502, "<html>Bad gateway</html>")],
  ["unreachable", 5, failing(200, "Model down", { code: 502 })],
  ["unreachable", 5, raw(200, { choices: [{ finish_reason: "error", message: { content: "The" } }] })],
  ["unreachable", 5, { cut: true as const }],
])("%# is waited out, and is %s after %i attempts", async (fault, attempts, reply) => {
  const passing = await connect([reply, reply, { text: "Back." }]);
  expect((await passing.ask()).message.text).toBe("Back.");
  expect(passing.waits[1]).toBeGreaterThan(passing.waits[0]!);

  const lasting = await connect([reply]);
  await expect(lasting.ask()).rejects.toMatchObject({ fault });
  expect(lasting.requests).toHaveLength(attempts);
});

test.each([
  failing(429, "Slow down", { code: "slow_down" }),
  raw(429, [{ error: { code: 429, message: "You exceeded your current quota" } }]),
  failing(200, "Rate limited upstream", { code: 429 }),
  raw(402, { error: { code: 402, metadata: { limit_source: "openrouter_in_flight_budget" } } }, { "retry-after": "2" }),
])("limit %# is waited out, for ten minutes", async (reply) => {
  const passing = await connect([...Array(12).fill(reply), { text: "Back." }]);
  expect((await passing.ask()).message.text).toBe("Back.");

  const lasting = await connect([reply]);
  await expect(lasting.ask()).rejects.toMatchObject({ fault: "rate_limited" });
  expect(Math.round(lasting.waits.reduce((sum, ms) => sum + ms) / 60_000)).toBe(10);
});

test.each([
  [429, { "retry-after": "7" }, 7000],
  [503, { "retry-after": "7" }, 7000],
  [429, { "retry-after": "7", "retry-after-ms": "900" }, 900],
  [429, { "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" }, 500],
])("after a %i with %o, waits at least %i ms, with jitter", async (status, headers, ms) => {
  vi.spyOn(Math, "random").mockReturnValue(0.5);
  const { ask, waits } = await connect([raw(status, {}, headers), {}]);
  await ask();
  expect(waits).toEqual([Math.ceil(ms * 1.125)]);
});

test.each(["destroy", "end"] as const)("retries a body that stops halfway by %s", async (stop) => {
  let calls = 0;
  const baseUrl = await serve((_, response) => {
    response.setHeader("content-type", "application/json");
    if (calls++ === 0) response.write('{"choi', () => response[stop]());
    else response.end(JSON.stringify({ choices: [{ message: { content: "Whole." } }] }));
  });
  expect((await modelAt(baseUrl).ask()).message.text).toBe("Whole.");
});

test("names a server that has stopped", async () => {
  const { ask, close } = await connect([{}]);
  await close();
  await expect(ask()).rejects.toMatchObject({ fault: "unreachable", message: expect.stringContaining("ECONNREFUSED") });
});

const reason = new Error("Cancelled");

test.each(["sending", "headers", "body"])("an abort before the %s throws its reason", async (moment) => {
  const controller = new AbortController();
  const abort = () => controller.abort(reason);
  const baseUrl = await serve((_, response) => (moment === "body" ? response.write(" ", abort) : abort()));
  if (moment === "sending") abort();
  await expect(modelAt(baseUrl).ask(undefined, { signal: controller.signal })).rejects.toBe(reason);
});

test("an abort ends a wait", async () => {
  const controller = new AbortController();
  const backOff = createBackoff(
    modelConfigSchema.parse({ baseUrl: "localhost", apiKey: "aborted" }),
    controller.signal,
  );
  const waiting = backOff(new Failure("", { status: 429, retryAfterMs: 100_000 }));
  controller.abort(reason);
  await expect(waiting).rejects.toBe(reason);
});
