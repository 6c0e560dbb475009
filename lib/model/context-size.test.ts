import { expect, test } from "vitest";
import { modelConfigSchema } from "./config";
import { contextSizeOf } from "./context-size";

test.each([
  ["https://api.openai.com/v1", "gpt-4", null, 8_192],
  ["https://api.openai.com/v1", "gpt-5", null, 272_000],
  ["https://api.openai.com/v1", "gpt-5", 50_000, 50_000],
  ["https://api.openai.com/v1", "gpt-6.2-sol", null, 128_000],
  ["https://api.anthropic.com", "claude-haiku-5-5", null, 100_000],
  ["https://gateway.invalid/v1", "gpt-5", null, 128_000],
  ["http://localhost:11434/v1", "qwen3:8b", null, 32_000],
])("at %s, %s set to %s has %d tokens of context", async (baseUrl, model, contextTokens, expected) => {
  expect(await contextSizeOf(modelConfigSchema.parse({ baseUrl, model, contextTokens }))).toBe(expected);
});
