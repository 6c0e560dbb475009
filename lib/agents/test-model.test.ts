import { expect, test } from "vitest";
import { connect, failing } from "@/lib/model/testing/connect";
import { withMistralTemplate } from "@/lib/model/testing/mistral";
import type { Script } from "@/lib/sample/model/script";
import { testModel } from "./test-model";

const PING = { calls: [{ name: "ping", arguments: { word: "ready" } }] };

test("passes on a tool call, and names the model that it chose", async () => {
  const { config } = await connect([PING], { model: "" });
  expect(await testModel(config)).toEqual({ model: "scripted" });
});

test("passes where the roles must alternate, and on a call of a reviewer's tool", async () => {
  const { config } = await connect(withMistralTemplate(() => ({ calls: [{ name: "list_files", arguments: {} }] })));
  expect(await testModel(config)).toEqual({ model: "scripted" });
});

const REFUSED = failing(400, "Not here.");

test.each<[string, Script]>([
  ["a reviewer's tool", ({ tools }) => (tools.includes("add_review_node") ? REFUSED : PING)],
  ["a system message", ({ messages }) => (messages[0]!.role === "system" ? REFUSED : PING)],
  ["a tool's result", ({ messages }) => (messages.some(({ role }) => role === "tool") ? REFUSED : PING)],
])("fails, as a review would, on a server that refuses %s", async (_, script) => {
  const { config } = await connect(script);
  await expect(testModel(config)).rejects.toThrow("Not here.");
});

test.each([
  ["no_tools", { text: "ready" }, {}],
  ["bad_response", { calls: [{ name: "ping", arguments: "{" }] }, {}],
  ["unknown_model", {}, { model: "other" }],
])("fails with %s", async (fault, reply, settings) => {
  const { config } = await connect([reply]);
  await expect(testModel({ ...config, ...settings })).rejects.toMatchObject({ fault });
});
