import { expect, onTestFinished, test } from "vitest";
import { startScriptedModel } from "./server";

const user = { role: "user", content: "Hi" };
const call = {
  role: "assistant",
  tool_calls: [{ id: "a", type: "function", function: { name: "f", arguments: "{}" } }],
};
const result = { role: "tool", tool_call_id: "a", content: "ok" };
const CHAT = "chat/completions";
const text = { type: "text", text: "Hi", cache_control: { type: "ephemeral" } };
const claude = (...turns: object[][]) => ({
  max_tokens: 100,
  stream: true,
  messages: turns.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content })),
});

test.each([
  [200, "Hello", CHAT, { messages: [user, call, result] }, "key"],
  [401, "invalid_api_key", CHAT, { messages: [user] }, "wrong"],
  [404, "model_not_found", CHAT, { messages: [user], model: "other" }, "key"],
  [400, "No result", CHAT, { messages: [user, call] }, "key"],
  [400, "No result", CHAT, { messages: [user, call, user, result] }, "key"],
  [400, "No tool call", CHAT, { messages: [user, call, result, result] }, "key"],
  [400, "temperature", CHAT, { messages: [user], temperature: 0 }, "key"],
  [400, "tools", CHAT, { messages: [user], tools: [] }, "key"],
  [
    400,
    "No result",
    "responses",
    { input: [{ type: "function_call", call_id: "a", name: "f", arguments: "" }] },
    "key",
  ],
  [400, "input[1]", "responses", { input: [user, { type: "reasoning", id: "rs_1" }] }, "key"],
  [200, "message_stop", "messages", claude([text, text, text, text]), "key"],
  [400, "maximum of 4", "messages", claude([text, text, text, text, text]), "key"],
  [400, "temperature", "messages", { ...claude([text]), temperature: 0 }, "key"],
  [400, "No result", "messages", claude([text], [{ type: "tool_use", id: "a", name: "f", input: {} }], [text]), "key"],
  [
    400,
    "signature",
    "messages",
    claude([text], [{ type: "thinking", thinking: "", signature: "" }, text], [text]),
    "key",
  ],
])("answers %i, %s, on %s", async (status, words, path, body, key) => {
  const { baseUrl, requests, close } = await startScriptedModel(() => ({ text: "Hello" }), { apiKey: "key" });
  onTestFinished(close);
  const response = await fetch(`${baseUrl}/${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ model: "scripted", ...body }),
  });
  expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(words)]);
  expect(requests).toHaveLength(status === 200 ? 1 : 0);
});
