import { expect, onTestFinished, test } from "vitest";
import { startScriptedModel } from "@/lib/sample/model/server";
import { listModels, resolveModel } from "./list-models";
import { rankModels } from "./rank-models";
import { KEY, modelAt, serve } from "./testing/connect";

test.each([
  [
    "gpt-5.4",
    "gpt-4o gpt-4-0613 o3 gpt-5.4-2026-03-05 gpt-5.5-pro gpt-5.5-mini gpt-5.6-codex gpt-35-turbo gpt-oss-120b",
  ],
  ["gpt-6.10-sol", "gpt-6.2-sol gpt-6.10-luna gpt-image-9"],
  ["claude-sonnet-4-5-20250929", "claude-3-7-sonnet-20250219 claude-sonnet-4-20250514 claude-haiku-4-6"],
  ["gpt-6.1-sol", "gpt-6.2-sol gpt-6-astra gpt-6-sol gpt-6-luna"],
  ["claude-sonnet-5-5", "claude-opus-5-6 claude-sonnet-5-6 claude-opus-5-5 claude-fable-5-1 claude-haiku-5-5"],
  ["gemini-3.1-pro-preview", "gemini-4-argon gemini-3.8-flash"],
  ["gemini-3-pro-preview", "gemini-2.5-pro gemini-3-flash gemma-3-27b-it"],
  ["qwen2.5-coder:32b", "llama3.2:3b qwen3:0.6b qwen3:8b nomic-embed-text"],
])("prefers %s to %s", async (best, others) => {
  expect((await rankModels([...others.split(" "), best]))[0]).toBe(best);
});

test("lists chat models and fills in the default", async () => {
  const models = ["text-embedding-3-small", "gpt-5-mini", "whisper-1", "gpt-5"];
  const { baseUrl, close } = await startScriptedModel(() => ({}), { models, apiKey: KEY });
  onTestFinished(close);
  const { config } = modelAt(baseUrl, { model: "" });
  expect(await listModels(config)).toEqual({ models: ["gpt-5", "gpt-5-mini"], defaultModel: "gpt-5" });
  expect((await resolveModel(config)).model).toBe("gpt-5");
  await expect(resolveModel({ ...config, apiKey: "wrong" })).rejects.toMatchObject({ fault: "auth" });
});

test("an endpoint without a list needs a model, and is not asked once it has one", async () => {
  let calls = 0;
  const { config } = modelAt(await serve((_, response) => response.writeHead(404).end(String(++calls))));
  expect(await resolveModel(config)).toBe(config);
  expect(calls).toBe(0);
  await expect(resolveModel({ ...config, model: "" })).rejects.toThrow("Set OPENAI_MODEL");
});
