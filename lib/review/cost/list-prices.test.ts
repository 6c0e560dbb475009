import { calcPrice } from "@pydantic/genai-prices";
import { expect, test } from "vitest";
import { sumUsage } from "@/lib/review/usage";
import manifest from "@/package.json";
import { listingOf, withListPrices } from "./list-prices";
import { tableOfEdits } from "./price-edits";
import { costOf, LIST_DATE, priceOf, usageAtPrice } from "./prices";

const BEDROCK = "https://bedrock-runtime.us-east-1.amazonaws.com";
const OPENROUTER = "https://openrouter.ai/api/v1";
const LOCAL = "http://localhost:11434/v1";

test("the list's date is that of the library's version: change both together", () => {
  expect([manifest.devDependencies["@pydantic/genai-prices"], LIST_DATE]).toEqual(["0.1.13", "2026-12-25"]);
});

test.each([
  ["GPT-5-2025-08-07", undefined, "openai", 1.25],
  ["gpt-6-1-sol", "https://shop.openai.azure.com/openai/v1", "azure", 2],
  ["anthropic/claude-sonnet-5.5", LOCAL, "anthropic", 2],
  ["anthropic/claude-sonnet-4.5", OPENROUTER, "openrouter", 3],
  ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", BEDROCK, "aws", 3.3],
  ["global.anthropic.claude-sonnet-5-5", undefined, "aws", 2],
  ["claude-haiku-4-5@20251001", "https://us-east5-aiplatform.googleapis.com/v1", "google", 1],
  ["models/gemini-3.5-flash", "https://generativelanguage.googleapis.com/v1beta/openai", "google", 1.5],
])("%s at %s has the price of %s", async (model, baseUrl, vendor, input) => {
  expect(await listingOf({ model, baseUrl })).toMatchObject({ vendor, price: { input } });
});

test("open weights are priced only at a host that lists them, and a newer version is not guessed", async () => {
  expect(await listingOf({ model: "openai/gpt-oss-120b", baseUrl: OPENROUTER })).not.toBeNull();
  for (const model of [
    "openai/gpt-oss-120b",
    "deepseek-r1:8b",
    "gpt-6.2-sol",
    "claude-opus-5-6",
    "claude-sonnet-5.6",
  ]) {
    expect(await listingOf({ model, baseUrl: "https://models.invalid/v1" }), model).toBeNull();
  }
});

test("an edit or a removal covers a model under all its names, and the list prices the rest", async () => {
  const own = { input: 0, output: 0 };
  const edits = tableOfEdits({ date: "2099-01-01", models: { "claude-sonnet-4.5": own, "gpt-4o": null } });
  const expected = {
    "claude-sonnet-4-5@20250929": own,
    "eu.anthropic.claude-sonnet-4-5-20250929-v1:0": own,
    "openai/gpt-4o": null,
    "gpt-4o-2024-08-06": null,
    "gpt-5": { input: 1.25, cachedInput: 0.125, output: 10 },
  };
  const names = Object.keys(expected);
  const table = await withListPrices(
    edits,
    names.map((model) => ({ model })),
  );
  expect(Object.fromEntries(names.map((model) => [model, priceOf(table, model)]))).toEqual(expected);
  expect(table.date).toBe("2099-01-01");
  expect(tableOfEdits({ date: "2099-01-01", models: {} }).date).toBe(LIST_DATE);
});

test.each(["gpt-6.1-sol", "claude-haiku-5-5", "claude-sonnet-5-5", "gemini-2.5-pro"])(
  "summed requests to %s cost what the library asks for each, short and long",
  async (model) => {
    const table = await withListPrices({ date: LIST_DATE, models: {} }, [{ model }]);
    const requests = [90_000, 100_000, 150_000, 272_000, 272_001, 600_000].map((inputTokens) => ({
      inputTokens,
      cachedTokens: 50_000,
      cacheWriteTokens: 20_000,
      outputTokens: 3_000,
    }));
    const each = requests.map(({ inputTokens }) => {
      const usage = {
        input_tokens: inputTokens,
        cache_read_tokens: 50_000,
        cache_write_tokens: 20_000,
        output_tokens: 3_000,
      };
      return calcPrice(usage, model)!.total_price;
    });
    const usage = sumUsage(requests.map((request) => usageAtPrice(request, priceOf(table, model))));
    expect(costOf(table, [{ model, usage }])).toBeCloseTo(
      each.reduce((sum, cost) => sum + cost),
      8,
    );
  },
);
