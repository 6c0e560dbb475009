import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import type { Model } from "@/lib/ports/model";
import { costOf } from "@/lib/review/cost/prices";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { sumUsage } from "@/lib/review/usage";
import { finish, panelScript } from "@/lib/sample/testing/panel-script";
import { reviewInMemory } from "./review-in-memory";
import { scriptedReview } from "./testing/scripted-review";

const prices = { date: "2026-01-01", models: { scripted: { input: 100, cachedInput: 10, output: 1000 } } };
const SMALL_CONTEXT = { contextTokens: 16_000 };

/** Six files, each of which fills a group. */
const sixGroups = await checkoutOfChange(
  { README: "" },
  Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((name) => [
      `f${name}.js`,
      Array.from({ length: 600 }, (_, line) => `call(${name}, ${line});`).join("\n"),
    ]),
  ),
);

const readThenFinish = panelScript({
  review: ({ turn }) => (turn === 1 ? { calls: [{ name: "list_files", arguments: {} }] } : undefined),
});

test.each([
  [{ tokens: 45_000 }, /budget of 45,000 tokens ran out/],
  [{ cost: 5 }, /budget of \$5.00 ran out/],
])("a budget of %o sees some groups through, lists the rest, and is kept", async (budget, cause) => {
  const { axes, coverage, spend, verdict } = await scriptedReview(
    sixGroups,
    readThenFinish,
    { level: "light", budget, prices },
    SMALL_CONTEXT,
  );
  expect([axes[0].result, axes[0].detail, verdict.outcome]).toEqual(["partial", expect.stringMatching(cause), "hold"]);
  expect(coverage.files.map(({ state }) => state).join()).toMatch(/^(reviewed,)+(unreviewed,?)+$/);
  expect(spend.inputTokens + spend.outputTokens).toBeLessThan(budget.tokens ?? Infinity);
  expect(spend.cost).toBeLessThan(budget.cost ?? Infinity);
});

test("301 one-line files are all shown", async () => {
  const files = Object.fromEntries(Array.from({ length: 301 }, (_, index) => [`f${index}.txt`, `content ${index};\n`]));
  const { turns, axes } = await scriptedReview(
    await checkoutOfChange({ README: "" }, files),
    panelScript(),
    { level: "light" },
    SMALL_CONTEXT,
  );
  const shown = turns
    .filter(({ task }) => task === "review")
    .flatMap(({ prompt }) => prompt.match(/content \d+;/g) ?? []);
  expect([axes[0].result, new Set(shown).size]).toEqual(["pass", 301]);
});

test.each([
  [4000, [1, 1, 2]],
  [40, [1, 2, 3]],
])(
  "with %i lines, the requests under way as each reviewer starts are %j: a large prefix is sent once first",
  async (count, expected) => {
    const lines = Array.from({ length: count }, (_, line) => `callNumber(${line});`).join("\n");
    const underWay: number[] = [];
    const cacheKeys = new Set<string | undefined>();
    let running = 0;
    const model: Model = {
      name: "counting",
      async complete({ cacheKey }) {
        if (underWay.push(++running) <= 3) cacheKeys.add(cacheKey);
        await setImmediate();
        running--;
        const calls = [{ id: "1", name: "finish", arguments: JSON.stringify(finish().arguments) }];
        return { message: { role: "assistant", text: "", calls }, usage: sumUsage([]), cutOff: false };
      },
    };
    await reviewInMemory({
      settings: runSettingsSchema.parse({ level: "balanced", title: "", description: "" }),
      checkout: await checkoutOfChange({ README: "" }, { "a.js": lines }),
      modelFor: async () => ({ model, contextTokens: 128_000 }),
    });
    expect([underWay.slice(0, 3), [...cacheKeys]]).toEqual([expected, [expect.any(String)]]);
  },
);

test("what tools return is cut to the context that is left, and the agent is told to wrap up", async () => {
  const big = Array.from({ length: 1500 }, (_, line) => `const value${line} = ${line};`).join("\n");
  const reads = Array.from({ length: 8 }, () => ({ name: "read_file", arguments: { path: "big.js" } }));
  const script = panelScript({ review: ({ turn }) => (turn === 1 ? { calls: reads } : undefined) });
  const { requests } = await scriptedReview(
    await checkoutOfChange({ "big.js": big }, { "a.js": "a();\n" }),
    script,
    { level: "light" },
    SMALL_CONTEXT,
  );
  expect(JSON.stringify(requests[1].messages).length / 3.5).toBeLessThan(16_000);
  expect(requests[1].messages.at(-1)?.text).toMatch(/nearly out of budget/);
});

test("a workspace's language and briefs reach the agents", async () => {
  const settings = { language: "Japanese", briefs: { qa: "Look at dates only." } };
  const { requests, turns } = await scriptedReview(
    await checkoutOfChange({ README: "" }, { "a.js": "a();\n" }),
    panelScript(),
    settings,
  );
  expect(requests.filter(({ messages }) => !messages[0].text.includes("in Japanese"))).toEqual([]);
  expect(turns.filter(({ prompt }) => prompt.includes("Look at dates only.")).map(({ role }) => role)).toEqual(["qa"]);
});

test("cost counts cached tokens at their price, and is unknown as soon as one model has none", () => {
  const usage = { inputTokens: 1_000_000, cachedTokens: 900_000, cacheWriteTokens: 0, outputTokens: 1000 };
  expect(costOf(prices, [{ model: "vendor/Scripted-2026-01-31", usage }])).toBe(20);
  expect(
    costOf(prices, [
      { model: "scripted", usage },
      { model: "scripted-pro", usage },
    ]),
  ).toBeNull();
  expect(costOf(prices, [{ model: "constructor", usage }])).toBeNull();
});
