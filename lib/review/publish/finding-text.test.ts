import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED, filing } from "../testing/ledgers";
import { inlineText, withoutPrompts } from "./finding-text";
import { MAX_BODY } from "./paginate";
import { HEAD, PULL, factsOf } from "./testing/facts";
import { hostileMarkdown, markedFindings, parse } from "./testing/markdown";

const LINES = { side: "head", start: 1, end: 1 } as const;
const textOf = (body: string, reviewUrl?: string) =>
  inlineText(factsOf([filing("fee", "qa", { body })]).findings[0], LINES, { reviewed: PULL, reviewUrl });

test("whatever a finding says, its prompt is one folded code block", () => {
  fc.assert(
    fc.property(hostileMarkdown, (body) => {
      const text = textOf(`${body}\n\nthe end`);
      const prompts = parse(text)("code").filter(({ value }) => value.startsWith("Verify and address"));
      expect(prompts).toMatchObject([{ value: expect.stringMatching(new RegExp(`${HEAD}[^]*Defect fee[^]*the end`)) }]);
      expect(prompts[0].value).not.toContain("control-center:v1");
      expect(markedFindings(text)).toEqual(["fee"]);
      expect(withoutPrompts(text)).not.toContain("Verify and address");
      expect(withoutPrompts(text)).toMatch(/the end[^]*AI review$/);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test("a long finding's prompt is cut, and gives way before the finding does", () => {
  expect(textOf("a".repeat(20_000))).toContain("[The rest is in the review.]");
  const nearlyFull = textOf("a".repeat(63_000));
  expect(nearlyFull.length).toBeLessThanOrEqual(MAX_BODY);
  expect(nearlyFull).not.toContain("Prompt for");
});

test("it links to itself only where there is an app", () => {
  const links = (reviewUrl?: string) => parse(textOf("x", reviewUrl))("link").map(({ url }) => url);
  expect([links(), links("https://app.example/review")]).toEqual([[], ["https://app.example/review?finding=fee"]]);
});
