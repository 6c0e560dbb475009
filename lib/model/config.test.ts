import { expect, test } from "vitest";
import { apiOf, contextTokensOf, modelConfigSchema } from "./config";
import { estimateTokens } from "./estimate-tokens";
import { modelConfigFromEnvironment } from "./from-environment";

test.each([
  [" https://api.openai.com/v1/ ", "https://api.openai.com/v1", "responses"],
  ["API.openai.com", "https://api.openai.com/v1", "responses"],
  ["https://eu.api.openai.com/v1/responses", "https://eu.api.openai.com/v1", "responses"],
  ["https://api.openai.com.example/v1", "https://api.openai.com.example/v1", "chat"],
  ["localhost:11434/v1/chat/completions/", "http://localhost:11434/v1", "chat"],
  ["http://127.0.0.1:8080/", "http://127.0.0.1:8080", "chat"],
  [
    "https://x.openai.azure.com/?api-version=preview",
    "https://x.openai.azure.com/openai/v1?api-version=preview",
    "chat",
  ],
])("%s is %s, over %s", (pasted, baseUrl, api) => {
  const config = modelConfigSchema.parse({ baseUrl: pasted });
  expect([config.baseUrl, apiOf(config)]).toEqual([baseUrl, api]);
  expect(modelConfigSchema.parse(config)).toEqual(config);
});

test("reads the environment", () => {
  expect(modelConfigFromEnvironment({ OPENAI_API_KEY: " ", OPENAI_MODEL: "m" })).toBeNull();
  expect(contextTokensOf(modelConfigFromEnvironment({ OPENAI_BASE_URL: "localhost:11434/v1" })!)).toBe(32_000);
  expect(
    modelConfigFromEnvironment({
      OPENAI_API_KEY: "Bearer sk-1\r\n",
      OPENAI_API: "Chat",
      OPENAI_REASONING_EFFORT: "HIGH",
      OPENAI_CONTEXT_TOKENS: "200,000",
    }),
  ).toMatchObject({
    provider: "openai",
    baseUrl: "https://api.openai.com/v1",
    apiKey: "sk-1",
    model: "",
    api: "chat",
    effort: "high",
    contextTokens: 200_000,
  });
});

test.each([
  ["OPENAI_BASE_URL", "ftp://secret"],
  ["OPENAI_BASE_URL", "https://me:secret@example.com"],
  ["OPENAI_API_KEY", "secret…"],
  ["OPENAI_API", "secret"],
  ["OPENAI_REASONING_EFFORT", "secret"],
  ["OPENAI_CONTEXT_TOKENS", "128k"],
])("names a bad %s without quoting it", (name, value) => {
  const read = () => modelConfigFromEnvironment({ OPENAI_API_KEY: "key", [name]: value });
  expect(read).toThrow(new RegExp(`^${name} is not valid\\. (?!.*secret)`));
});

test.each([
  ["", 0],
  ["a".repeat(35), 10],
  ["привет", 3],
  ["合计金额不正确", 7],
])("estimates %s at %i tokens", (text, tokens) => {
  expect(estimateTokens(text)).toBe(tokens);
});
