import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import type { Message } from "@/lib/ports/model";
import { completion, connect, modelAt, QUESTION, serve } from "./testing/connect";
import { withMistralTemplate } from "./testing/mistral";

const SHARED: Message = { role: "user", text: "Shared", cacheBreakpoint: true };
const HISTORY: Message[] = [
  { role: "system", text: "Rules" },
  SHARED,
  QUESTION,
  { role: "assistant", text: "", calls: [{ id: "a", name: "finish", arguments: "{}" }] },
  { role: "tool", callId: "a", text: "Result" },
];

test.each([
  ["anthropic/claude-sonnet-4.6", true],
  ["google/gemini-3-pro", false],
])("%s through OpenRouter has its prefix and its history marked for the cache: %s", async (model, isMarked) => {
  const sent: unknown[][] = [];
  const baseUrl = await serve(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { content: unknown }[] };
    sent.push(messages.map(({ content }) => content));
    response.end(JSON.stringify({ choices: [{ message: { content: "Fine." } }] }));
  });
  const { ask } = modelAt(baseUrl, { model });
  await ask(HISTORY.slice(0, 3));
  await ask(HISTORY);
  const marked = (text: string) => (isMarked ? [{ type: "text", text, cache_control: { type: "ephemeral" } }] : text);
  expect(sent).toEqual([
    ["Rules", marked("Shared"), marked(QUESTION.text)],
    ["Rules", marked("Shared"), QUESTION.text, null, marked("Result")],
  ]);
});

test.each([
  ["devstral-small", 2],
  ["local", 3],
])("%s gets roles that alternate, in %i requests for two", async (model, count) => {
  const { ask, requests, waits } = await connect(
    withMistralTemplate(() => ({ text: "Fine." })),
    { model },
  );
  await ask(HISTORY);
  await ask([...HISTORY, { role: "user", text: "Wrap up." }, { role: "assistant", text: "", calls: [] }, QUESTION]);
  expect([requests.length, waits]).toEqual([count, []]);
  expect(requests.at(-1)!.messages.map(({ role, text }) => `${role}: ${text}`)).toEqual([
    "system: Rules",
    "user: Shared\n\nReview this.",
    "assistant: ",
    "tool: Result",
    "assistant: Noted.",
    "user: Wrap up.",
    "assistant: Noted.",
    "user: Review this.",
  ]);
});

test("a transcript that opens with two replies passes Mistral's template too", async () => {
  const { ask, requests } = await connect(
    withMistralTemplate(() => ({ text: "Fine." })),
    { model: "devstral" },
  );
  const said = (text: string): Message => ({ role: "assistant", text, calls: [] });
  await ask([said("First."), ...HISTORY.slice(3), said("Second."), said("Third."), QUESTION]);
  expect(requests[0]!.messages.map(({ text }) => text)).toEqual([
    "Begin.",
    "First.",
    "Result",
    "Second.\n\nThird.",
    QUESTION.text,
  ]);
});

test.each([
  ["Gemini's thinking", { prompt_tokens: 20, completion_tokens: 198, total_tokens: 623 }, 603],
  ["no total", { prompt_tokens: 20, completion_tokens: 198 }, 198],
  ["no input", { completion_tokens: 198, total_tokens: 623 }, 198],
  [
    "a cache that is counted beside the input",
    { prompt_tokens: 20, completion_tokens: 5, total_tokens: 925, prompt_tokens_details: { cached_tokens: 900 } },
    5,
  ],
])("the output is counted with %s", async (_, usage, outputTokens) => {
  const { ask } = await connect([completion({ content: "Fine." }, { usage })]);
  expect((await ask()).usage).toMatchObject({ outputTokens });
});
