import { expect, test } from "vitest";
import type { ThreadView } from "@/lib/services/conversation/get-pull-conversation";
import { anchorOfThread } from "./remarks";

const line = (at: number) => ({ side: "head", start: at, end: at });
const thread = { path: "pay.js", originalSha: "first", originalLines: line(2), sha: "second", lines: line(5) };

test.each([
  { shown: "second", latest: "second", commitSha: "second", at: 5 },
  { shown: "first", latest: "second", commitSha: "first", at: 2 },
  { shown: "third", latest: "third", commitSha: "second", at: 5 },
  { shown: "first", latest: "first", commitSha: "first", at: 2 },
])("a thread that was read at the second push keeps to that commit's lines: %o", ({ shown, latest, commitSha, at }) => {
  expect(
    anchorOfThread(thread as ThreadView, { head: shown, base: "base" }, { head: latest, base: "base" }),
  ).toMatchObject({ commitSha, lines: line(at) });
});
