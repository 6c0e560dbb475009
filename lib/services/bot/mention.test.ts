import { expect, test } from "vitest";
import { readWish } from "./mention";

const read = (body: string) => readWish(body, "helper[bot]");

test.each([
  ["@helper", undefined],
  ["\uFEFF\r\n @HELPER[bot]!\r\n", undefined],
  ["> Is it ready?\n\n@helper", undefined],
  ["Fixed now. @helper, please review.", undefined],
  ["@helper review please", undefined],
  ["@Helper Review  THOROUGH\r\n\r\nThanks", "thorough"],
  ["Not `@helper dismiss` but @helper review light", "light"],
])("%j asks for a review", (body, level) => expect(read(body)).toEqual({ kind: "review", level }));

test.each([
  "`@helper`",
  "```\r\n@helper review\r\n```",
  "    @helper",
  "> @helper review\nlazily continued @helper",
  "- item\n  > @helper",
  "<!-- @helper -->",
  "Say <code>@helper</code>",
  "me@helper",
  "@helper-two",
  "@helper/team",
  "https://example.com/@helper",
])("%j is no mention", (body) => expect(read(body)).toBeNull());

test.each([
  "@helper why?",
  "Is this safe, @helper",
  "@helper review the locking for me",
  "@helper dismiss this?",
  "@helper dismissed by whom",
  "@helper is the fix right?",
  "@helper fix and commit?",
  "@helper fix it, but do not commit",
  "@helper fixed",
  "Do not fix this @helper",
  "@helper\n```\nretry()\n```",
])("%j is a question", (body) => expect(read(body)).toEqual({ kind: "question", question: body }));

test.each([
  ["@helper fix", false],
  ["@Helper FIX this!\r\nThanks", false],
  ["@helper, please fix", false],
  ["Please fix this, @helper", false],
  ["@helper can you fix this?", false],
  ["@helper fix and commit", true],
  ["@helper please fix it, and commit it.", true],
])("%j asks for a fix", (body, commit) => expect(read(body)).toEqual({ kind: "fix", commit }));

test("a dismissal keeps its reason", () => {
  expect(read("@helper Dismiss: `charge` is idempotent\r\nSee the docs")).toEqual({
    kind: "dismiss",
    reason: "`charge` is idempotent\nSee the docs",
  });
  expect(read("@helper dismiss")).toEqual({ kind: "dismiss", reason: "" });
});

test("of a comment that is too dense to parse, the first line decides", () => {
  for (const dense of ["> ".repeat(30_000), "*a [b ".repeat(10_000)]) {
    expect(read(`@helper review light\n${dense}`)).toEqual({ kind: "review", level: "light" });
    expect(read(`@helper\n${dense}why?`)).toEqual({ kind: "question", question: `@helper\n${dense}why?` });
    expect(read(`${dense}@helper`)).toBeNull();
  }
});
