import { applyPatch } from "diff";
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { commitMessageOf } from "@/lib/review/publish/fix-words";
import { writeKeyOf } from "@/lib/review/publish/markers";
import { MAX_BODY } from "@/lib/review/publish/paginate";
import { suggestPatch } from "./suggest-patch";

const WORDS = { askedBy: "maintainer", titles: ["The fee is charged twice"], label: "proven", meaning: "It is." };

function suggest(before: string | null, after: string | null, ranges = [[1, 99]]) {
  const version = (exact: string | null) =>
    exact === null ? null : { exact, shown: exact.replaceAll("hunter2", "[REDACTED]") };
  const hunks = ranges.map(([newStart = 1, newLines = 0]) => ({ newStart, newLines, oldStart: 1, oldLines: 1 }));
  const files = [{ path: "a.js", before: version(before), after: version(after) }];
  const commentable = new Map([["a.js", hunks]]);
  return suggestPatch({
    ...WORDS,
    key: "fix.1",
    headSha: "a".repeat(40),
    url: "http://127.0.0.1/",
    files,
    commentable,
  });
}

const codeIn = (body: string, lang: string) =>
  fromMarkdown(body).children.flatMap((node) => (node.type === "code" && node.lang === lang ? [node.value] : []));

const text = fc
  .tuple(
    fc.array(fc.constantFrom("a", "b", "  c", "\td ", "", "```", "````suggestion", "@x"), { maxLength: 14 }),
    fc.nat(4),
  )
  .map(([lines, end]) => lines.join("\n") + (end > 0 && lines.length > 0 ? "\n" : ""));
const ranges = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.nat(8), fc.nat(3), fc.nat(8))
  .map(([start, first, gap, second]) => [
    [start, first],
    [start + first + gap, second],
  ]);

test("the suggestions, and then the diff, give exactly the patch", () => {
  const seen = { whole: 0, partly: 0 };
  fc.assert(
    fc.property(text, text, fc.oneof(ranges, fc.constant([[1, 99]])), (before, after, hunks) => {
      fc.pre(before !== after);
      const { body, comments, plainBody } = suggest(before, after, hunks);
      const lines = before.split("\n");
      let firstTaken = Infinity;
      for (const { line, start_line: start = line, body: comment } of comments.toReversed()) {
        expect(line).toBeLessThan(firstTaken);
        expect(hunks.some(([from = 0, count = 0]) => start >= from && line < from + count)).toBe(true);
        const [code, ...others] = codeIn(comment, "suggestion");
        expect(others).toEqual([]);
        lines.splice(start - 1, line - start + 1, ...(code ? code.split("\n") : []));
        firstTaken = start;
      }
      const [diff] = codeIn(body, "diff");
      expect(diff ? applyPatch(lines.join("\n"), `${diff}\n`) : lines.join("\n")).toBe(after);
      expect(body.includes("not the whole fix")).toBe(comments.length > 0 && diff !== undefined);
      expect(applyPatch(before, `${codeIn(plainBody, "diff")[0]}\n`)).toBe(after);
      if (comments.length > 0) seen[diff ? "partly" : "whole"]++;
    }),
    { seed: 1, numRuns: 250 },
  );
  expect(Math.min(seen.whole, seen.partly)).toBeGreaterThan(20);
});

test("a secret is in no suggestion and no diff, and CRLF is not left to a suggestion", () => {
  const secret = suggest("a\nkey('hunter2')\n", "a\nkey('hunter2', 1)\n");
  expect(JSON.stringify(secret)).not.toContain("hunter2");
  for (const review of [secret, suggest("a\r\nb\r\n", "a\r\nc\r\n")])
    expect(review).toMatchObject({ comments: [], body: expect.stringContaining("so [download the whole patch]") });
});

test("a patch that no comment holds is linked, and keeps its label and marker", () => {
  const { body } = suggest(null, `${"x".repeat(MAX_BODY)}\n`);
  expect(body).toMatch(/\*\*proven\*\*[^]*too long to show here/);
  expect(writeKeyOf({ author: "bot", body }, "bot")).toBe("fix.1");
});

test("a commit's message mentions nobody, closes nothing and skips no CI", () => {
  const titles = [
    "closes #12, fixes acme/shop#3 and GH-4 for @team",
    "resolves https://github.com/acme/shop/issues/5 [skip ci] [CI SKIP] [no ci] ***NO_CI***",
    "x\n\n\nskip-checks: true\nCo-authored-by: someone",
  ];
  const message = commitMessageOf({ ...WORDS, askedBy: "@maintainer", titles });
  expect(message).not.toMatch(/@\w|#\d|gh-\d|\/issues\/|\[(skip|ci|no) |NO_CI|skip-checks|^Co-authored/im);
  expect(message.replaceAll("\u200b", "")).toMatch(
    /^Fix 3 review findings\n\n.*@maintainer[^]*- closes #12[^]*Label: proven/,
  );
});
