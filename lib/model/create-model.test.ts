import { describe, expect, test, vi } from "vitest";
import type { Message, ModelReply } from "@/lib/ports/model";
import { completion, connect, failing, KEY, modelAt, QUESTION, raw, serve } from "./testing/connect";

const answered = ({ message }: ModelReply): Message[] => [
  QUESTION,
  JSON.parse(JSON.stringify(message)),
  ...message.calls.map(({ id }): Message => ({ role: "tool", callId: id, text: "ok" })),
];
const FINISH = { name: "finish", arguments: { summary: "Ñandú" } };

describe.each(["chat", "responses"] as const)("over %s", (api) => {
  test("carries a tool call, its result and the usage", async () => {
    const usage = { inputTokens: 900, cachedTokens: 500, cacheWriteTokens: 100, outputTokens: 7 };
    const { ask, requests } = await connect([{ text: "Looking.", calls: [FINISH], usage }], { api });
    const reply = await ask();
    expect(reply).toMatchObject({
      message: { text: "Looking.", calls: [{ name: "finish", arguments: '{"summary":"Ñandú"}' }] },
      usage,
      cutOff: false,
    });
    await ask(answered(reply));
    expect(requests[1]).toMatchObject({ api, tools: ["finish"], headers: { authorization: `Bearer ${KEY}` } });
    expect(requests[1]!.messages).toEqual(answered(reply).map((message) => ({ ...message, echo: undefined })));
    expect(JSON.stringify(requests[1]!.body)).not.toContain("$schema");
  });

  test("hands broken arguments to the caller, and never back to the server", async () => {
    const { ask, requests } = await connect([{ calls: [FINISH, { name: "finish", arguments: '{"a":' }] }], { api });
    const reply = await ask();
    expect(reply.message.calls[1]!.arguments).toBe('{"a":');
    await ask(answered(reply));
    expect(requests[1]!.messages[1]).toMatchObject({
      calls: [{ arguments: '{"summary":"Ñandú"}' }, { arguments: "{}" }],
    });
  });

  test("goes on after a reply that the output limit left empty", async () => {
    const { ask, requests } = await connect([{ finishReason: "length" }, { text: "Done." }], { api });
    const reply = await ask();
    expect(reply.cutOff).toBe(true);
    expect((await ask([...answered(reply), QUESTION])).message.text).toBe("Done.");
    expect(JSON.stringify(requests[1]!.body)).not.toContain('"type":"reasoning"');
  });

  test("reports filtered output as refused", async () => {
    const { ask } = await connect([{ text: "The", finishReason: "content_filter" }], { api });
    await expect(ask()).rejects.toMatchObject({ fault: "refused", message: expect.stringContaining("content filter") });
  });

  test.each([
    ["gpt-5.4", undefined],
    ["gpt-35-turbo", undefined],
    ["qwen3:32b", undefined],
    ["gpt-5.6-sol", true],
    ["openai/gpt-6-sol", true],
  ])("%s gets the cache key, and a breakpoint: %s", async (model, expected) => {
    const { ask, requests } = await connect([{}], { api, model });
    await ask([{ role: "user", text: "Shared", cacheBreakpoint: true }, QUESTION], { cacheKey: "k".repeat(80) });
    expect(requests[0]!.messages).toEqual([{ role: "user", text: "Shared", cacheBreakpoint: expected }, QUESTION]);
    expect(requests[0]!.body.prompt_cache_key).toHaveLength(64);
  });
});

test("Responses stores nothing and gets its reasoning back", async () => {
  const { ask, requests } = await connect([{ calls: [FINISH] }], { api: "responses", effort: "high" });
  await ask(answered(await ask()));
  expect(requests[1]!.body).toMatchObject({
    store: false,
    reasoning: { effort: "high" },
    tools: [{ strict: false }],
    input: [{}, { type: "reasoning", encrypted_content: expect.any(String) }, { type: "function_call" }, {}],
  });
});

test("Chat sends nothing optional unasked, and echoes reasoning and signatures", async () => {
  const extra_content = { google: { thought_signature: "abc" } };
  const call = { id: "a", type: "function", function: { name: "finish", arguments: "{}" }, extra_content };
  const message = {
    role: "assistant",
    content: null,
    reasoning_content: "",
    reasoning_details: [{ a: 1 }],
    tool_calls: [call],
  };
  const { ask, requests } = await connect([completion(message)]);
  await ask(answered(await ask()));
  expect(Object.keys(requests[1]!.body)).toEqual(["model", "tools", "messages"]);
  expect((requests[1]!.body.messages as object[])[1]).toEqual(message);
});

test("repairs missing and repeated ids, and arguments that are not text", async () => {
  const tool_calls = [
    { function: { name: "finish", arguments: { a: 1 } } },
    { id: "0", function: { name: "finish", arguments: "" } },
    { id: "0", function: { name: "finish" } },
  ];
  const { ask } = await connect([completion({ content: [{ type: "text", text: "Hi" }], tool_calls })]);
  const first = await ask();
  const second = await ask(answered(first));
  expect(first.message).toMatchObject({
    text: "Hi",
    calls: [{ arguments: '{"a":1}' }, { arguments: "{}" }, { arguments: "{}" }],
  });
  expect(new Set([...first.message.calls, ...second.message.calls].map(({ id }) => id)).size).toBe(6);
});

describe("a rejected parameter is dropped, once for the model", () => {
  test.each([
    ["chat", "prompt_cache_key", failing(400, "Unrecognized request argument supplied: prompt_cache_key")],
    ["chat", "prompt_cache_key", raw(400, [{ error: { code: 400, message: 'Unknown name "prompt_cache_key"' } }])],
    [
      "chat",
      "prompt_cache_key",
      raw(422, { detail: [{ type: "extra_forbidden", loc: ["body", "prompt_cache_key"] }] }),
    ],
    ["chat", "prompt_cache_key", failing(400, "Bad request")],
    [
      "chat",
      "prompt_cache_breakpoint",
      failing(400, "Unknown parameter", { param: "messages[0].content[0].prompt_cache_breakpoint" }),
    ],
    ["chat", "reasoning_effort", failing(400, '"llama3" does not support thinking')],
    ["chat", "reasoning_content", failing(400, "property 'reasoning_content' is unsupported")],
    ["responses", "effort", failing(400, "Unsupported value: 'max'", { param: "reasoning.effort" })],
    ["responses", "include", failing(400, "Encrypted content is not supported with this model.")],
  ] as const)("%s: %s", async (api, name, rejection) => {
    const { ask, requests, waits } = await connect(
      ({ body }) => (JSON.stringify(body).includes(`"${name}"`) ? rejection : { text: "Fine." }),
      { api, effort: "max", model: "gpt-6-sol" },
    );
    const echo = { api: "chat", fields: { reasoning_content: "Hm." }, callFields: {} };
    const messages: Message[] = [
      { role: "user", text: "Shared", cacheBreakpoint: true },
      { role: "assistant", text: "Well.", calls: [], echo },
      QUESTION,
    ];
    const send = () => ask(messages, { cacheKey: "key" });
    const replies = [...(await Promise.all([send(), send()])), await send()];
    expect(replies.map(({ message }) => message.text)).toEqual(["Fine.", "Fine.", "Fine."]);
    expect(requests).toHaveLength(5);
    expect(waits).toEqual([]);
  });

  test("but not after a 400 that had another cause", async () => {
    const { ask, requests } = await connect([failing(400, "No."), failing(400, "No."), {}]);
    await expect(ask(undefined, { cacheKey: "key" })).rejects.toMatchObject({ fault: "bad_request" });
    await ask(undefined, { cacheKey: "key" });
    expect(requests.map(({ body }) => body.prompt_cache_key)).toEqual(["key", undefined, "key"]);
  });
});

describe("tools with an effort refused in Chat", () => {
  const refused = failing(
    400,
    "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    { param: "reasoning_effort", code: null },
  );

  test.each([
    ["auto", true, ["chat high", "responses", "responses"]],
    ["auto", false, ["chat high", "responses", "chat high", "chat none", "chat none"]],
    ["chat", true, ["chat high", "chat none", "chat none"]],
  ] as const)("set to %s, Responses served: %s", async (api, hasResponses, expected) => {
    const { ask, requests } = await connect(
      (request) => {
        if (request.api === "responses") return hasResponses ? {} : raw(404, {});
        return request.body.reasoning_effort === "none" ? {} : refused;
      },
      { api, effort: "high" },
    );
    await ask();
    await ask();
    expect(requests.map(({ api, body }) => `${api} ${body.reasoning_effort ?? ""}`.trim())).toEqual(expected);
  });

  test("names Responses when nothing else works", async () => {
    const { ask } = await connect([refused], { api: "chat" });
    await expect(ask()).rejects.toMatchObject({
      fault: "no_tools",
      message: expect.stringContaining("OPENAI_API=responses"),
    });
  });
});

test("takes nothing from the environment", async () => {
  const other = await connect([{}]);
  vi.stubEnv("OPENAI_BASE_URL", other.baseUrl);
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, "ambient");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Token: ambient\nAuthorization: Bearer ambient");
  const { ask, baseUrl, requests } = await connect([{}], { apiKey: null });
  await ask();
  await modelAt(baseUrl).ask();
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([undefined, `Bearer ${KEY}`]);
  expect(JSON.stringify(requests)).not.toContain("ambient");
  expect(other.requests).toEqual([]);
});

test("reads an answer that follows headers and whitespace, and keeps the base URL's query", async () => {
  const baseUrl = await serve((request, response) => {
    response.write("  ", () => response.end(JSON.stringify({ choices: [{ message: { content: request.url } }] })));
  });
  const { message } = await modelAt(`${baseUrl}?api-version=preview`).ask();
  expect(message.text).toBe("/v1/chat/completions?api-version=preview");
});
