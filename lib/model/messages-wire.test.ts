import { generateKeyPairSync } from "node:crypto";
import { afterEach, describe, expect, test, vi } from "vitest";
import type { Message } from "@/lib/ports/model";
import { claudeEndpoint } from "./claude-endpoint";
import { modelConfigSchema } from "./config";
import { modelConfigFromEnvironment } from "./from-environment";
import { listModels } from "./list-models";
import { cloudBefore } from "./testing/clouds";
import { connect, failing, KEY, modelAt, QUESTION, raw, serve } from "./testing/connect";

const CLAUDE = { provider: "anthropic" };
const CALL = { calls: [{ name: "finish", arguments: { summary: "All is well." } }] };
const SHARED: Message[] = [
  { role: "system", text: "You review code." },
  { role: "user", text: "A line of the change.\n".repeat(400), cacheBreakpoint: true },
];
const STREAM = { "content-type": "text/event-stream" };
const START = `event: message_start\ndata: {"type":"message_start","message":{"content":[],"usage":{}}}\n\n`;
const errorInStream = (type: string, message = "It failed") =>
  raw(200, `${START}event: error\ndata: ${JSON.stringify({ type: "error", error: { type, message } })}\n\n`, STREAM);
const answered = (message) => [message, ...message.calls.map(({ id }) => ({ role: "tool", callId: id, text: "ok" }))];

afterEach(() => vi.unstubAllEnvs());

test("sends thinking back, and reads the whole of the last request from the cache after a turn of many calls", async () => {
  const { ask, requests } = await connect([{ text: "Reading.", calls: Array(15).fill(CALL.calls[0]) }], CLAUDE);
  const first = await ask([...SHARED, QUESTION]);
  const second = await ask([...SHARED, QUESTION, ...answered(JSON.parse(JSON.stringify(first.message)))]);
  expect(first.usage).toMatchObject({ cachedTokens: 0, cacheWriteTokens: first.usage.inputTokens });
  expect(second.usage.cachedTokens).toBe(first.usage.inputTokens);
  expect(requests[1].body.messages[1].content.slice(0, 3)).toEqual([
    { type: "thinking", thinking: expect.stringContaining("Thinking"), signature: expect.any(String) },
    { type: "text", text: "Reading." },
    { type: "tool_use", id: first.message.calls[0].id, name: "finish", input: { summary: "All is well." } },
  ]);
});

test("agents share a prefix only once a response to it has begun", async () => {
  let release;
  const bothAsked = new Promise((resolve) => (release = resolve));
  const { ask, requests } = await connect(async () => {
    if (requests.length === 2) release();
    await bothAsked;
    return CALL;
  }, CLAUDE);
  const cachedFor = async (text) => (await ask([...SHARED, { role: "user", text }])).usage.cachedTokens;
  expect(await Promise.all([cachedFor("qa"), cachedFor("architect")])).toEqual([0, 0]);
  expect(await cachedFor("engineer")).toBeGreaterThan(2000);
});

test.each([
  [null, undefined, undefined],
  ["none", { type: "disabled" }, undefined],
  ["minimal", { type: "adaptive" }, { effort: "low" }],
  ["max", { type: "adaptive" }, { effort: "max" }],
])("sends the effort %s", async (effort, thinking, output) => {
  const { ask, requests } = await connect([CALL], { ...CLAUDE, effort });
  await ask();
  expect([requests[0].body.thinking, requests[0].body.output_config]).toEqual([thinking, output]);
});

test("an older model goes without the thinking that it rejects, and keeps its cache", async () => {
  const rejection = failing(400, "adaptive thinking is not supported on this model");
  const { ask, requests } = await connect([rejection, CALL], { ...CLAUDE, effort: "high" });
  expect((await ask(SHARED)).usage.cacheWriteTokens).toBeGreaterThan(0);
  expect(requests[1].body).not.toHaveProperty("thinking");
});

test("a refused signature costs only that conversation its thinking", async () => {
  const { ask, requests } = await connect([CALL], { ...CLAUDE, effort: "high" });
  const { message } = await ask();
  const altered = JSON.parse(JSON.stringify(message).replace("Thinking", "Musing"));
  await ask([QUESTION, ...answered(altered)]);
  await ask([QUESTION, ...answered(message)]);
  expect(requests.slice(1).map(({ body }) => [body.messages[1].content[0].type, body.thinking.type])).toEqual([
    ["tool_use", "adaptive"],
    ["thinking", "adaptive"],
  ]);
});

test("a conversation that began under another API carries on, and the reverse", async () => {
  const [chat, claude] = await Promise.all([connect([CALL]), connect([CALL], CLAUDE)]);
  const { message } = await chat.ask();
  const calls = [{ id: "functions.finish:0", name: "finish", arguments: "{broken" }];
  const history = [QUESTION, { ...message, text: " ", calls: [] }, QUESTION, ...answered({ ...message, calls })];
  const reply = await claude.ask(history);
  await chat.ask([...history.slice(2), ...answered(reply.message)]);
  expect(claude.requests[0].messages.map(({ role }) => role)).toEqual(["user", "user", "assistant", "tool"]);
  expect(JSON.stringify(chat.requests[1].body)).not.toContain("signature");
});

test("a call that the output limit cut cannot be run, though the calls before it can", async () => {
  const calls = [...CALL.calls, { name: "finish", arguments: '{"summary": "Half", "confid' }];
  const { ask } = await connect([{ calls, finishReason: "length" }], CLAUDE);
  const { message, cutOff } = await ask();
  expect([cutOff, JSON.parse(message.calls[0].arguments)]).toEqual([true, { summary: "All is well." }]);
  expect(() => JSON.parse(message.calls[1].arguments)).toThrow();
  await ask([QUESTION, ...answered(message)]);
});

test.each([
  ["a 529", failing(529, "Overloaded", { type: "overloaded_error" })],
  ["an overload inside the stream", errorInStream("overloaded_error")],
  ["a rate limit inside the stream", errorInStream("rate_limit_error")],
  ["a stream that ends early", raw(200, START, STREAM)],
  ["a cut connection", { cut: true }],
])("waits out %s", async (_, fault) => {
  const { ask, waits, requests } = await connect([fault, CALL], CLAUDE);
  expect([(await ask()).message.calls.length, requests.length, waits.length > 0]).toEqual([1, 2, true]);
});

test.each([
  ["refused", "refused to answer", { ...CALL, finishReason: "content_filter" }],
  ["auth", "ANTHROPIC_API_KEY", failing(401, `invalid key ${KEY}`, { type: "authentication_error" })],
  ["unknown_model", "ANTHROPIC_MODEL", failing(404, "model: scripted", { type: "not_found_error" })],
  ["quota", "credit", failing(400, "Your credit balance is too low to access the Anthropic API.")],
  ["context_exceeded", "ANTHROPIC_CONTEXT_TOKENS", errorInStream("invalid_request_error", "prompt is too long")],
  ["bad_response", "Messages API", raw(200, "<html>", { "content-type": "text/html" })],
  ["bad_request", "redirects", raw(307, "", { location: "http://127.0.0.1:1/v1/messages" })],
])("fails at once as %s", async (fault, words, reply) => {
  const { ask, requests } = await connect([reply], CLAUDE);
  const error = await ask().catch((error) => error);
  expect([error.fault, error.message, requests.length]).toEqual([fault, expect.stringContaining(words), 1]);
  expect(error.message).not.toContain(KEY);
});

test("a stalled stream counts as a cut connection, and a cancel ends it with its reason", async () => {
  let onRequest = () => {};
  const baseUrl = await serve((_, response) => response.writeHead(200, STREAM).write(START, () => onRequest()));
  const endpoint = await claudeEndpoint(modelConfigSchema.parse({ ...CLAUDE, baseUrl }), 300);
  const sent = endpoint.send("", { model: "m", messages: [] }, new AbortController().signal);
  await expect(sent).rejects.toMatchObject({ status: null, code: expect.stringMatching(/ECONNRESET|ETIMEDOUT/) });

  const cancel = new AbortController();
  onRequest = () => cancel.abort(new Error("Cancelled"));
  await expect(modelAt(baseUrl, CLAUDE).ask([QUESTION], { signal: cancel.signal })).rejects.toThrow(/^Cancelled$/);
});

test("lists the models", async () => {
  const { config } = await connect([CALL], CLAUDE);
  expect((await listModels(config)).models).toEqual(["scripted"]);
});

describe("credentials", () => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const account = {
    client_email: "review@p.invalid",
    private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
  };
  const BEDROCK = { provider: "bedrock", region: "eu-west-1" };
  const VERTEX = { provider: "vertex", region: "global", project: "shop" };

  /** The AWS variables also end AWS's search at its first step. */
  function fillEnvironment() {
    const names = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "AWS_BEARER_TOKEN_BEDROCK", "AWS_SECRET_ACCESS_KEY"];
    for (const name of [...names, "AWS_ACCESS_KEY_ID"]) vi.stubEnv(name, "ambient");
    vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "X-Token: ambient");
    vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
    vi.stubEnv("METADATA_SERVER_DETECTION", "none");
  }

  test.each([KEY, null])("Anthropic gets the key %s and nothing from the environment", async (apiKey) => {
    fillEnvironment();
    const { ask, requests } = await connect([CALL], { ...CLAUDE, apiKey });
    await ask();
    expect(requests[0].headers.authorization).toBe(apiKey ? `Bearer ${KEY}` : undefined);
    expect(JSON.stringify(requests[0].headers)).not.toContain("ambient");
  });

  test.each([
    [BEDROCK, /^Bearer sk-test/],
    [{ ...BEDROCK, accessKeyId: "AKIA0000000000000000" }, /Credential=AKIA0+\/\d+\/eu-west-1\/bedrock/],
    [{ ...BEDROCK, cloudCredentials: true }, /Credential=ambient\//],
    [{ ...VERTEX, apiKey: JSON.stringify(account, null, 2) }, /^Bearer ey/],
  ])("a conversation runs through a cloud (%#)", async (settings, authorization) => {
    fillEnvironment();
    const model = await connect([errorInStream("throttlingException"), CALL]);
    const { baseUrl, received } = await cloudBefore(settings.provider, model.baseUrl);
    const { ask } = modelAt(baseUrl, settings);
    const first = await ask(SHARED);
    expect((await ask([...SHARED, ...answered(first.message)])).usage.cachedTokens).toBe(first.usage.inputTokens);
    expect(received[0].headers.authorization).toMatch(authorization);
    expect(JSON.stringify(received).includes("ambient")).toBe(settings.cloudCredentials ?? false);
  });

  test.each([
    [{ ...BEDROCK, apiKey: null }, "needs credentials"],
    [{ ...VERTEX, apiKey: null }, "needs credentials"],
    [{ ...VERTEX, apiKey: '{"type":"external_account"}' }, "not a service account's key"],
    [{ ...VERTEX, apiKey: JSON.stringify({ ...account, private_key: "x" }) }, "Signing in to Google Vertex AI failed"],
  ])("nothing is searched for or sent without a usable key (%#)", async (settings, words) => {
    fillEnvironment();
    const listener = vi.fn();
    const asked = modelAt(await serve(listener), settings).ask();
    await expect(asked).rejects.toMatchObject({ fault: "auth", message: expect.stringContaining(words) });
    expect(listener).not.toHaveBeenCalled();
  });
});

test("the environment chooses Claude by its key, and a cloud only when told to", () => {
  const cloud = { AWS_REGION: "eu-west-1", AWS_ACCESS_KEY_ID: "id", CLOUD_ML_REGION: "global" };
  const read = (env) => modelConfigFromEnvironment({ ...cloud, ...env });
  expect(read({})).toBeNull();
  expect(read({ ANTHROPIC_API_KEY: "a", ANTHROPIC_MODEL: "m", OPENAI_MODEL: "o" })).toMatchObject({
    provider: "anthropic",
    baseUrl: "https://api.anthropic.com",
    apiKey: "a",
    model: "m",
  });
  expect(read({ ANTHROPIC_API_KEY: "a", OPENAI_BASE_URL: "localhost" })).toMatchObject({ apiKey: null });
  expect(read({ ANTHROPIC_API_KEY: "a", CONTROL_CENTER_CLAUDE_CLOUD: "Bedrock" })).toMatchObject({
    baseUrl: "https://bedrock-runtime.eu-west-1.amazonaws.com",
    apiKey: null,
    cloudCredentials: true,
  });
  expect(() => read({ CONTROL_CENTER_CLAUDE_CLOUD: "vertex" })).toThrow("ANTHROPIC_VERTEX_PROJECT_ID is not set");
  expect(() => read({ CONTROL_CENTER_CLAUDE_CLOUD: "aws" })).toThrow("Use bedrock or vertex");
});
