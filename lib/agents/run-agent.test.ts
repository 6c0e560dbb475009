import { expect, test } from "vitest";
import { MemoryStore } from "@/lib/engine/memory-store";
import type { Model } from "@/lib/ports/model";
import { limitsSchema } from "@/lib/review/run-settings";
import { sumUsage } from "@/lib/review/usage";
import { answerCalls } from "./answer-calls";
import { runAgent } from "./run-agent";

test.each([false, true])("a reply that was cut off does not finish (stopped after it: %s)", async (stopsOnce) => {
  let replies = 0;
  const model: Model = {
    name: "model",
    async complete() {
      const stated = { summary: `Reply ${++replies}`, confidence: 1 };
      const calls = [{ id: `call-${replies}`, name: "finish", arguments: JSON.stringify(stated) }];
      return { message: { role: "assistant", text: "", calls }, usage: sumUsage([]), cutOff: replies === 1 };
    },
  };
  const store = new MemoryStore();
  const run = (stop: AbortController, onReply?: () => void) =>
    runAgent(
      {
        id: "run",
        node: "fan_out",
        agent: "qa",
        assignment: { task: "review", slices: [] },
        model,
        contextTokens: 100_000,
        opening: [{ role: "user", text: "Review." }],
        tools: [],
        limits: limitsSchema.parse({}),
        onReply,
      },
      store,
      stop.signal,
    );
  if (stopsOnce) {
    const stop = new AbortController();
    await expect(run(stop, () => stop.abort())).rejects.toThrow();
  }
  expect(await run(new AbortController())).toMatchObject({ status: "finished", summary: "Reply 2" });
});

test("a flood of calls is answered whole, a few at a time", async () => {
  let [running, most] = [0, 0];
  const call = async () => {
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
    return "Found.";
  };
  const calls = Array.from({ length: 150 }, (_, index) => ({ id: `${index}`, name: "search", arguments: "{}" }));
  const { signal } = new AbortController();
  const tools = [{ spec: { name: "search", description: "", parameters: {} }, records: false, call }];
  const { messages } = await answerCalls(
    { role: "assistant", text: "", calls },
    { tools, ending: null, earlier: [], turnKey: "turn", stopped: signal, outOfTime: signal },
  );
  expect([messages.map(({ text }) => text), most]).toEqual([Array(150).fill("Found."), 4]);
});
