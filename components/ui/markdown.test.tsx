import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

const render = (text: string) => renderToStaticMarkup(<Markdown>{text}</Markdown>);

test("HTML is shown as text", () => {
  const html = render('<script>alert(1)</script>\n\nA Map<string> and <img src="https://example.test/a.png">');
  expect(html).not.toMatch(/<(script|img)/);
  expect(html).toContain("Map&lt;string&gt;");
});

test("comments are hidden, except in code", () => {
  const html = render("<!-- a template's\n\nadvice -->\n\nText <!-- aside --> `<!-- kept -->`");
  expect(html).not.toMatch(/template|advice|aside/);
  expect(html).toContain("&lt;!-- kept --&gt;");
});

test("an image becomes a link, and inside a link only its name", () => {
  expect(render("![chart](https://example.test/a.png)")).toMatch(
    /<a href="https:\/\/example.test\/a.png"[^>]*>\[image: chart\]/,
  );
  const badge = render("[![build](https://example.test/a.svg)](https://example.test/ci)");
  expect(badge.match(/href="[^"]*"/g)).toEqual(['href="https://example.test/ci"']);
});

test.each(["javascript:alert(1)", "data:text/html,x", "/w/main/settings", "//example.test"])("%s is no link", (url) => {
  expect(render(`[text](${url})`)).toContain("<p>text</p>");
});

test.each([
  ["emphasis", `${"*a ".repeat(10_000)}${" a*".repeat(10_000)}`],
  ["links", "[a](".repeat(15_000)],
  ["quotes", ">".repeat(2_000)],
  ["items", "- a\n\n".repeat(10_000)],
  ["headings", "a\n=\n\n".repeat(12_000)],
  ["cells", `${"|a".repeat(900)}\n${"|-".repeat(900)}\n${"a\n".repeat(900)}`],
])("a flood of %s, which would stall the server, is shown as it was typed", (_name, text) => {
  expect(render(`<b>\n\n${text}`)).toMatch(/^<div [^>]*>&lt;b&gt;[^<]+<\/div>$/);
});

test("a long log in a fence is still Markdown, but a fence that HTML swallows hides nothing", () => {
  const fenced = `\`\`\`\n\n${"[info] *\n".repeat(4_000)}\`\`\``;
  expect(render(fenced)).toContain("<pre");
  expect(render(`<div>\n${fenced}`)).toContain("whitespace-pre-wrap");
});
