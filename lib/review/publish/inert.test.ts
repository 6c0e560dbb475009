import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SEEDED } from "../testing/ledgers";
import { inertBlocks, inertLine } from "./inert";
import { hostileMarkdown, nodesOf, parse } from "./testing/markdown";

const inert = (markdown: string) => inertBlocks(markdown).join("\n\n");
const shown = (markdown: string) =>
  nodesOf(markdown, "text")
    .map(({ value }) => value)
    .join("");

function expectInert(markdown: string) {
  const nodes = parse(`${markdown}\n\n<!-- end -->`);
  expect(nodes("html").map(({ value }) => value)).toEqual(["<!-- end -->"]);
  for (const type of ["image", "imageReference", "definition", "footnoteDefinition"] as const) {
    expect(nodes(type)).toEqual([]);
  }
  expect(nodes("code").filter(({ lang }) => lang?.startsWith("suggestion"))).toEqual([]);
  for (const { value } of nodes("text")) expect(value).not.toMatch(/@[a-z\d]/i);
}

describe("untrusted Markdown", () => {
  test("never pings, embeds, forges or swallows what follows", () => {
    fc.assert(
      fc.property(hostileMarkdown, (text) => {
        expectInert(inert(text));
        expectInert(`- ${inertLine(text)}`);
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });

  test("keeps ordinary formatting", () => {
    const text = "Use **`lock()`** first, as [the docs](https://x.example/a_b) say.\n\n- one\n- two";
    expect(inert(text)).toBe(text);
  });

  test("keeps code verbatim", () => {
    const code = '@Override\n\t<img src="x"> <!-- c --> ![a](b) \\n';
    const result = inert(`See \`@types/node <T>\`.\n\n\`\`\`java\n${code}\n\`\`\``);
    expect(nodesOf(result, "inlineCode")).toMatchObject([{ value: "@types/node <T>" }]);
    expect(nodesOf(result, "code")).toMatchObject([{ lang: "java", value: code }]);
  });

  test("shows HTML as the text that it is", () => {
    expect(shown(inert("Returns List<String> or </details>."))).toBe("Returns List<String> or </details>.");
  });

  test("keeps a mention readable", () => {
    expect(shown(inert("Ask @acme/team"))).toBe("Ask @\u200bacme/team");
  });

  test("turns an image into a link, and a suggestion into code", () => {
    const result = inert("![graph](https://x.example/a.png)\n\n> ```Suggestion\n> rm -rf .");
    expect(nodesOf(result, "link")).toMatchObject([{ url: "https://x.example/a.png" }]);
    expect(nodesOf(result, "code")).toMatchObject([{ lang: null, value: "rm -rf ." }]);
  });

  test("cannot pass for our verdict's heading", () => {
    expect(nodesOf(inert("## Control Center review: Ship"), "heading")).toMatchObject([{ depth: 5 }]);
  });

  test.each([
    ["quotes", ">".repeat(5000)],
    ["lists", "- ".repeat(5000) + "x"],
    ["brackets", "[".repeat(5000) + "]".repeat(5000)],
    ["emphasis", "*a ".repeat(5000) + "b* ".repeat(5000)],
  ])("survives endlessly nested %s", (_, text) => {
    expect(inert(text).length).toBeGreaterThanOrEqual(text.trim().length);
  });
});

test("a title is literal but for its code spans", () => {
  const line = inertLine("__init__ in app/(shop)/[id]/page.tsx\nskips `a * b`");
  expect(shown(line)).toBe("__init__ in app/(shop)/[id]/page.tsx skips ");
  expect(nodesOf(line, "inlineCode")).toMatchObject([{ value: "a * b" }]);
});
