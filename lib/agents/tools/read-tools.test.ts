import { expect, test, vi } from "vitest";
import { AppError } from "@/lib/app-error";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { readTools } from "./read-tools";

const checkout = await checkoutOfChange(
  { x: "x" },
  {
    "config/locales/de.yml": "total: Summe\n".repeat(50),
    "app.min.js": "total()\n",
    "vendor/lib.js": "total()\n",
    "zoo/cart.rb": "class Cart\n  attr_reader :total\n  attr_reader :owner\nend\n",
    "long.txt": `${"word ".repeat(100)}\n`.repeat(100),
    "adapter.ts":
      "interface A { findUser(): void }\nexport function make(): A {\n  return { findUser: () => lookUp() };\n}\n",
    "queue.py": 'BROKER = "amqps://app:Zq8fake7Lm2Xv9Tr@queue.internal"\n',
    "one/round.js": "export function round(n) {\n  return n | 0;\n}\n",
    "two/round.js": "export function round(n) {\n  return n | 0;\n}\n",
  },
);
const call = (name: string, args: object) =>
  readTools(checkout)
    .find(({ spec }) => spec.name === name)!
    .call(JSON.stringify(args), "key");

test("a search that is cut gives the total and the next page, with source first", async () => {
  const [first, second] = await Promise.all([1, 2].map((page) => call("search_code", { query: "total", page })));
  expect(first.split("\n").slice(0, 2)).toEqual([
    expect.stringMatching(/40 of 53 matches.*page 2/),
    "zoo/cart.rb:2: attr_reader :total",
  ]);
  expect(new Set([...first.split("\n").slice(1), ...second.split("\n").slice(1)]).size).toBe(53);
});

test.each([
  ["owner|class Cart", /as a regular expression:\nzoo\/cart.rb:1.*\nzoo\/cart.rb:3/],
  ["OWNER", /in another letter case:\nzoo\/cart.rb:3/],
  ["nothing|(", /^No match as given\. The search as a regular expression failed: .*cannot be used/],
  ["nothing|nowhere", /^No match, as text or as a regular expression\.$/],
  ["n | 0", /^one\/round.js:2/],
])("a literal search for %s wastes no turn", async (query, answer) => {
  expect(await call("search_code", { query })).toMatch(answer);
});

test.each(["owner|class Cart", "OWNER"])("a second try for %s that times out says so", async (query) => {
  const search = checkout.search.bind(checkout);
  vi.spyOn(checkout, "search")
    .mockImplementationOnce(search)
    .mockRejectedValueOnce(new AppError("too_large", "The search took over 10 s."));
  expect(await call("search_code", { query })).toMatch(/^No match as given\. The search .* failed: .*took over 10 s/);
});

test("a search tells nothing of what a secret holds", async () => {
  for (const guess of [{ query: "app:Zq8" }, { query: "app:[M-Z]", regex: true }])
    expect(await call("search_code", guess)).toMatch(/^No match/);
  expect(await call("search_code", { query: "BROKER" })).toMatch(/^queue.py:1: BROKER.*REDACTED/);
});

test("a range that is shortened says so first", async () => {
  expect(await call("read_file", { path: "long.txt" })).toMatch(/^\(Lines 1-48 of 100\. .*start_line 49/);
  expect(await call("read_file", { path: "long.txt", start_line: 99 })).toMatch(/^\(Lines 99-100 of 100\.\)/);
});

test("a definition is shown once, and one that no parser knows is shown by its text", async () => {
  expect((await call("find_definition", { symbol: "round" })).match(/return n|same code is at two/g)).toEqual([
    "return n",
    "same code is at two",
  ]);
  expect(await call("find_definition", { symbol: "findUser" })).toContain("lookUp()");
  expect(await call("find_definition", { symbol: "owner" })).toContain("zoo/cart.rb:3: attr_reader :owner");
});
