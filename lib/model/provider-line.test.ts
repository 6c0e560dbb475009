import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import type { ModelRequest } from "@/lib/ports/model";
import { createModel } from "./create-model";
import type { Clock } from "./pace";
import { completion, connect, QUESTION, raw } from "./testing/connect";

const REQUEST: ModelRequest = { messages: [QUESTION], tools: [], signal: new AbortController().signal };

test("ten of ten conversations outlast a limit on tokens a minute, and use most of it", async () => {
  const [PER_MINUTE, CONVERSATIONS, TURNS] = [30_000, 10, 4];
  let [now, talking, waiting] = [0, CONVERSATIONS, 0];
  // Time passes only while every conversation waits, and then to the earliest end of a wait.
  const alarms: number[] = [];
  const clock: Clock = {
    now: () => now,
    async wait(ms) {
      const at = now + ms;
      alarms.push(at);
      while (now < at) {
        await setImmediate();
        if (waiting === talking && at === Math.min(...alarms)) now = at;
      }
      alarms.splice(alarms.indexOf(at), 1);
    },
  };
  // The allowance fills evenly, and a refusal names the time at which this one request would fit.
  let [allowance, filledAt, served] = [PER_MINUTE, 0, 0];
  const { config } = await connect(({ messages }) => {
    const tokens = Number(messages[0]!.text);
    allowance = Math.min(PER_MINUTE, allowance + ((now - filledAt) / 60_000) * PER_MINUTE);
    filledAt = now;
    const seconds = Math.ceil(((tokens - allowance) / PER_MINUTE) * 60);
    if (seconds > 0) return raw(429, { error: { code: "rate_limit_exceeded" } }, { "retry-after": String(seconds) });
    allowance -= tokens;
    served += tokens;
    return { text: "Next." };
  });

  async function converse() {
    const model = createModel(config, clock);
    for (let turn = 0; turn < TURNS; turn++) {
      await model.complete({
        ...REQUEST,
        messages: [{ role: "user", text: String(10_000 + turn * 3_000) }],
        whileQueued: (wait) => (waiting++, wait.finally(() => waiting--)),
      });
    }
  }
  const ends = await Promise.allSettled(
    Array.from({ length: CONVERSATIONS }, () => converse().finally(() => talking--)),
  );
  expect(ends.map(({ status }) => status)).toEqual(Array(CONVERSATIONS).fill("fulfilled"));
  expect(served / (now / 60_000)).toBeGreaterThan(PER_MINUTE * 0.7);
});

test("a refusal holds back the account's other requests, which can be cancelled, and no other account's", async () => {
  let paused = () => {};
  const isPaused = new Promise<void>((resolve) => (paused = resolve));
  const clock: Clock = { now: () => 0, wait: () => new Promise(() => paused()) };
  const { config, requests } = await connect([raw(429, {}, { "retry-after": "20" }), { text: "Served." }]);
  void createModel(config, clock).complete(REQUEST);
  await isPaused;

  const cancel = new AbortController();
  const whileQueued = vi.fn((wait: Promise<void>) => wait);
  const held = createModel(config, clock).complete({ ...REQUEST, signal: cancel.signal, whileQueued });
  await createModel({ ...config, apiKey: "another" }, clock).complete(REQUEST);
  expect(whileQueued).toHaveBeenLastCalledWith(expect.anything(), "rate_limit");
  cancel.abort(new Error("Cancelled"));
  await expect(held).rejects.toThrow("Cancelled");
  expect(requests).toHaveLength(2);
});

test.each([
  ["", [1, 2, 3]],
  ["127.0.0.1=3", [1, 1, 1]],
])("with the limits %j, requests to Ollama wait off the clock until it has had %j", async (limits, expected) => {
  vi.stubEnv("CONTROL_CENTER_PROVIDER_REQUESTS", limits);
  const { ask, requests } = await connect([completion({ content: "Fine." }, { system_fingerprint: "fp_ollama" })]);
  await ask();
  const sentBefore: number[] = [];
  const whileQueued = (wait: Promise<void>) => wait.then(() => void sentBefore.push(requests.length));
  await Promise.all([1, 2, 3].map(() => ask(undefined, { whileQueued })));
  expect(sentBefore).toEqual(expected);
});
