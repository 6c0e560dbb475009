import { expect, test } from "vitest";
import { testModel } from "./test-model";
import { connect } from "./testing/connect";

test("passes on a tool call, and names the model that it chose", async () => {
  const { config } = await connect([{ calls: [{ name: "ping", arguments: { word: "ready" } }] }], { model: "" });
  expect(await testModel(config)).toEqual({ model: "scripted" });
});

test.each([
  ["no_tools", { text: "ready" }, {}],
  ["bad_response", { calls: [{ name: "ping", arguments: "{" }] }, {}],
  ["unknown_model", {}, { model: "other" }],
])("fails with %s", async (fault, reply, settings) => {
  const { config } = await connect([reply]);
  await expect(testModel({ ...config, ...settings })).rejects.toMatchObject({ fault });
});
