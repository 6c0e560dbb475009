import { expect, test } from "vitest";
import { completion, connect } from "./testing/connect";
import { rejectTruncated } from "./truncation";

const CODE = "+  const total = items.reduce((sum, item) => sum + item.price, 0);\n".repeat(2000);

async function send(text: string, prompt_tokens: number | undefined, more = {}) {
  const { ask } = await connect([completion({ content: "Fine." }, { usage: { prompt_tokens }, ...more })]);
  return ask([{ role: "user", text }]);
}

test.each([
  [2048, {}],
  [4000, {}],
  [4096, {}],
  [12_288, {}],
  [900, { system_fingerprint: "fp_ollama" }],
])("a count of %i for a long prompt is truncation %o", async (count, more) => {
  await expect(send(CODE, count, more)).rejects.toMatchObject({
    fault: "context_exceeded",
    message: expect.stringContaining("num_ctx"),
  });
});

test.each([undefined, 0, 1, 10, 100, 1234, 5000, CODE.length >> 2])("a count of %s is not", async (count) => {
  expect((await send(CODE, count)).message.text).toBe("Fine.");
});

test.each([" ", "=", "a"])("nor is a low count for a run of '%s', which tokenizers compress", async (character) => {
  expect((await send(character.repeat(100_000) + ".x", 2048)).message.text).toBe("Fine.");
});

test("the advice names the provider's own variable", () => {
  const request = { messages: [{ role: "user" as const, text: CODE }], tools: [], signal: AbortSignal.abort() };
  expect(() => rejectTruncated(request, 4096, {}, "anthropic")).toThrow("ANTHROPIC_CONTEXT_TOKENS");
});
