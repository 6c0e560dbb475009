import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { runAgent } from "@/lib/agents/run-agent";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { withMistralTemplate } from "@/lib/model/testing/mistral";
import type { Model } from "@/lib/ports/model";
import { limitsSchema } from "@/lib/review/run-settings";
import { sumUsage } from "@/lib/review/usage";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { MemoryStore } from "./memory-store";
import { scriptedReview } from "./testing/scripted-review";

const checkout = await checkoutOfChange({ README: "" }, { "cart.js": "export const total = 1;\n" });
const LOOK = { calls: [{ name: "list_files", arguments: {} }] };

test("a review runs whole on Mistral's template, with a nudge and a wrap-up, and keeps its shared prefix", async () => {
  const script = panelScript({ review: ({ turn }) => [{ text: "" }, LOOK][turn - 1] });
  const { coverage, walkthrough, requests } = await scriptedReview(checkout, withMistralTemplate(script), {
    limits: { agentTurns: 4 },
  });
  expect([coverage.files.map(({ state }) => state), walkthrough]).toEqual([["reviewed"], expect.any(String)]);

  const last = requests.filter((request) => readAgentTurn(request).task === "review" && request.messages.length === 8);
  expect(last.map(({ messages }) => messages.at(-1)!.text)).toEqual(
    Array(3).fill(expect.stringContaining("nearly out")),
  );
  const prefixes = last.map(({ messages }) => messages[1]!.text.split("Your role:")[0]);
  expect([...new Set(prefixes)]).toEqual([expect.stringContaining("export const total")]);
});

test("a concurrency of one has the reviewers speak one after another", async () => {
  const script = panelScript({ review: ({ turn }) => (turn === 1 ? LOOK : undefined) });
  const { turns } = await scriptedReview(checkout, script, { limits: { concurrency: 1 } });
  expect(turns.filter(({ task }) => task === "review").map(({ turn }) => turn)).toEqual([1, 2, 1, 2, 1, 2]);
});

test("waits for a rate limit and for room in the run are off the clock, and the first is shown", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const model: Model = {
    name: "model",
    async complete({ whileQueued, signal }) {
      await whileQueued!(new Promise((resolve) => setTimeout(resolve, 60_000)), "rate_limit");
      signal.throwIfAborted();
      return { message: { role: "assistant", text: "Done.", calls: [] }, usage: sumUsage([]), cutOff: false };
    },
  };
  const shown: string[] = [];
  const store = new MemoryStore({
    onProgress: (event) => event.type === "agent_waiting" && shown.push(`${event.agent} ${event.activity}`),
  });
  const task = {
    node: "fan_out",
    assignment: { task: "review" as const, slices: [] },
    model,
    contextTokens: 100_000,
    opening: [{ role: "user" as const, text: "Review." }],
    tools: [],
    ending: null,
    limits: limitsSchema.parse({ agentSeconds: 10, concurrency: 1 }),
  };
  const { signal } = new AbortController();
  const outcomes = Promise.all(["qa", "architect"].map((id) => runAgent({ ...task, id, agent: id }, store, signal)));
  await setImmediate();
  await vi.runAllTimersAsync();
  expect(await outcomes).toMatchObject([{ status: "finished" }, { status: "finished" }]);
  expect(shown).toEqual(["qa waiting for the model's rate limit", "architect waiting for the model's rate limit"]);
});
