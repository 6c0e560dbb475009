import { expect, test } from "vitest";
import { fakeToken } from "@/lib/secrets/testing/fake-secrets";
import { toChatMessage } from "./chat-messages";
import { readTranscript, transcriptOfChat } from "./read-transcript";

const jsonl = (...lines: object[]) => `${lines.map((line) => JSON.stringify(line)).join("\r\n\r\n")}\r\n`;
const EXPECTED = [
  { role: "user", text: "Cache it?" },
  { role: "assistant", text: "Let me look.", calls: [{ id: "c1", name: "read", arguments: '{"path":"a"}' }] },
  { role: "tool", callId: "c1", text: "code" },
  { role: "assistant", text: "Yes.", calls: [] },
];

const claude = (type: string, uuid: string, parentUuid: string | null, content: unknown, more = {}) => ({
  type,
  uuid,
  parentUuid,
  message: { role: type, content },
  ...more,
});
const codex = (payload: object) => ({ type: "response_item", payload });
const said = (role: string, text: string) => codex({ type: "message", role, content: [{ type: "input_text", text }] });

test.each([
  ["chat.json", JSON.stringify({ messages: EXPECTED.map((message) => toChatMessage(message as never)) }, null, 2)],
  [
    "claude.jsonl",
    jsonl(
      { type: "summary", summary: "Caching" },
      claude("user", "x", "0", "Never mind"),
      claude("assistant", "y", "x", [{ type: "text", text: "Rewound" }]),
      claude("user", "1", "0", "Cache it?"),
      claude("assistant", "2", "1", [{ type: "thinking", thinking: "Hm" }]),
      claude("assistant", "3", "2", [{ type: "text", text: "Let me look." }]),
      claude("assistant", "4", "3", [{ type: "tool_use", id: "c1", name: "read", input: { path: "a" } }]),
      claude("user", "s", null, "A subagent's task", { isSidechain: true }),
      claude("user", "5", "4", [{ type: "tool_result", tool_use_id: "c1", content: [{ type: "text", text: "code" }] }]),
      claude("user", "6", null, "A summary", { isCompactSummary: true }),
      claude("assistant", "7", "6", [{ type: "text", text: "Yes." }]),
    ),
  ],
  [
    "rollout",
    jsonl(
      { type: "session_meta", payload: { id: "1" } },
      said("user", "Cache it?"),
      { type: "event_msg", payload: { type: "user_message", message: "Cache it?" } },
      codex({ type: "reasoning", summary: [], content: null }),
      said("assistant", "Let me look."),
      codex({ type: "function_call", name: "read", arguments: '{"path":"a"}', call_id: "c1" }),
      codex({ type: "function_call_output", call_id: "c1", output: "code" }),
      said("assistant", "Yes."),
    ),
  ],
])("%s gives the same conversation", async (name, text) => {
  expect(await readTranscript(name, text)).toMatchObject({ forked: true, messages: EXPECTED });
});

test("a document is not a fork, and what was changed in a transcript is said", async () => {
  expect(await readTranscript("plan.MD", "[A link](x)\r\n")).toEqual({
    forked: false,
    notes: [],
    messages: [{ role: "user", text: "[A link](x)\n" }],
  });
  const { messages, notes } = await transcriptOfChat("messages", [
    { role: "User", content: [{ type: "text", text: fakeToken }, { type: "image" }] },
    { role: "assistant", content: null, tool_calls: [{ id: "c", function: { name: "ask", arguments: "{}" } }] },
  ]);
  expect(messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
  expect(JSON.stringify(messages)).not.toContain(fakeToken);
  expect(notes).toHaveLength(2);
});

test.each([
  ["a.json", " \n", "it is empty"],
  ["a.json", "[]", "it is empty"],
  ["a.json", '[{"role":"user"', "not valid JSON"],
  ["a.json", '[{"role":"narrator","content":"x"}]', "messages[0].role"],
  ["a.jsonl", '{"role":"user","content":"x"}\n\n{"role":', "line 3"],
  ["a.jsonl", '{"level":"info"}\n', "holds no message"],
  ["a.patch", "diff --git a/a b/a\n", "code diff"],
])("%s with %j is refused with its cause", async (name, text, cause) => {
  await expect(readTranscript(name, text)).rejects.toThrow(cause);
});
