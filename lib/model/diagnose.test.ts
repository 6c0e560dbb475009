import { inspect } from "node:util";
import { expect, test } from "vitest";
import { completion, connect, failing, KEY, raw } from "./testing/connect";

// prettier-ignore
test.each([
  ["auth", "OPENAI_API_KEY", failing(401, `Incorrect API key provided: ${KEY}`)],
  ["auth", "[key]", failing(401, "Incorrect API key provided: sk-test-********cdef.")],
  ["auth", "API key not valid", raw(400, [{ error: { code: 400, message: "API key not valid." } }])],
  ["unknown_model", "OPENAI_MODEL", failing(404, 'model "x" not found, try pulling it first')],
  ["unknown_model", "OPENAI_MODEL", failing(403, "Project has no access", { code: "model_not_found" })],
  ["unknown_model", "deployment", failing(404, "No such resource", { code: "DeploymentNotFound" })],
  ["quota", "credit", failing(429, "You exceeded your quota", { type: "insufficient_quota" })],
  ["quota", "credit", failing(429, "Stop", { code: "credit_balance_exhausted" })],
  ["quota", "limit", failing(429, "Stop", { code: "project_spend_limit_exceeded" })],
  ["quota", "limit", failing(429, "Stop", { code: "organization_usage_limit_exceeded" })],
  ["quota", "credit", failing(402, "Too dear", { code: 402, metadata: { limit_source: "openrouter_credits" } })],
  ["quota", "credit", failing(200, "Pay up", { code: 402 })],
  ["context_exceeded", "per minute", failing(429, "Request too large for gpt-5", { code: "rate_limit_exceeded" })],
  ["context_exceeded", "context", failing(400, "Too much", { code: "context_length_exceeded" })],
  ["context_exceeded", "8192", raw(400, { object: "error", message: "This model's maximum context length is 8192 tokens" })],
  ["context_exceeded", "context", failing(400, "Input tokens exceed the configured limit of 272000 tokens.")],
  ["context_exceeded", "context", failing(400, "Your input exceeds the context window of this model.")],
  ["context_exceeded", "context", raw(400, { error: "the prompt is longer than the context length" })],
  ["context_exceeded", "context", failing(500, "Too much", { type: "exceed_context_size_error" })],
  ["context_exceeded", "context", failing(400, "prompt is too long: 210000 tokens > 200000 maximum")],
  ["context_exceeded", "context", failing(200, "Provider returned error", { code: 400, metadata: { raw: "prompt is too long" } })],
  ["context_exceeded", "context", raw(413, "<html>Request Entity Too Large</html>")],
  ["refused", "content filter", failing(400, "Filtered", { code: "content_filter" })],
  ["refused", "content filter", failing(403, "This model requires moderation. Your input was flagged.")],
  ["refused", "I cannot help", completion({ content: null, refusal: "I cannot help." })],
  ["no_tools", "cannot call tools", failing(400, "library/gemma does not support tools")],
  ["no_tools", "cannot call tools", failing(404, "No endpoints found that support tool use.")],
  ["no_tools", "Start llama.cpp", failing(500, "tools param requires --jinja flag")],
  ["no_tools", "Start vLLM", failing(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set')],
  ["no_tools", "OPENAI_API=responses", failing(404, "This model is only supported in v1/responses and not in v1/chat/completions.")],
  ["bad_request", "thought_signature", raw(400, [{ error: { message: "Function call is missing a thought_signature" } }])],
  ["bad_request", "/v1", raw(404, "404 page not found")],
  ["bad_request", "/moved", raw(308, "", { location: "/moved" })],
  ["bad_response", "base URL", raw(200, "<html>Welcome</html>")],
  ["bad_response", "base URL", raw(200, { choices: [] })],
  ["rate_limited", "3600 s", raw(429, {}, { "retry-after": "3600" })],
])("%# is %s at once, and says %s", async (fault, words, reply) => {
  const { ask, requests } = await connect([reply], { api: "chat" });
  const error = await ask().catch((error) => error);
  expect(error).toMatchObject({ fault, message: expect.stringContaining(words) });
  expect(inspect(error, { depth: null })).not.toContain("cdef");
  expect(requests).toHaveLength(1);
});

test.each([
  ["refused", { output: [{ type: "message", content: [{ type: "refusal", refusal: "No." }] }] }],
  ["context_exceeded", { status: "failed", output: [], error: { code: "context_length_exceeded", message: "" } }],
])("a Responses body can mean %s", async (fault, body) => {
  const { ask } = await connect([raw(200, body)], { api: "responses" });
  await expect(ask()).rejects.toMatchObject({ fault });
});
