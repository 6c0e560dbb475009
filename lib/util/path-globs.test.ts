import { expect, test } from "vitest";
import { globSchema, matchGlobs } from "./path-globs";

test.each([
  [["*.md"], "docs/a.md", true],
  [["docs"], "docs/deep/a.txt", true],
  [["/docs/"], "src/docs/a.txt", false],
  [["docs"], "docs2/a.txt", false],
  [["app/(shop)/[id]"], "app/(shop)/[id]/page.tsx", true],
  [["app/(shop)/**/*.tsx"], "app/(shop)/[id]/page.tsx", true],
  [["docs/**", "!docs/api.md"], "docs/api.md", false],
  [["!docs/api.md"], "src/a.ts", false],
  [["app/[id]/**"], "app/[id]/page.tsx", true],
  [["[id].tsx"], "pages/[id].tsx", true],
  [["app/[user-id]/*.[ch]"], "app/[user-id]/a.c", true],
  [["app/[[...slug]]/*.{ts,tsx}"], "app/[[...slug]]/page.tsx", true],
  [["app/\\[id\\]/*"], "app/[id]/page.tsx", true],
  [["[[:digit:]_]*.sql"], "db/1.sql", true],
  [["*.[!a]"], "x.a", false],
  [["**/*(*)/page.tsx"], "app/(shop)/page.tsx", true],
  [["*(*).png"], "img/logo (1).png", true],
  [["*(*).png"], "img/logo.png", false],
  [["*.@(png|jpg)"], "img/logo.jpg", true],
  [["src/!(keep)/**"], "src/keep/a.ts", false],
  [["src/!(keep)/**"], "src/other/a.ts", true],
  [["#*"], "a/#draft", true],
  [["**/*.yml"], ".github/.ci.yml", true],
  [["v{1..100}/*"], "v100/a", true],
])("globs %j match %s: %s", (patterns, path, expected) => {
  expect(matchGlobs(patterns)(path)).toBe(expected);
});

test.each(["**/*(*)/page.tsx", "*(*).png", "*?*?*?*?*?*?*?*?*?*?*.py", "+(*|*)+(*|*).py", `${"**/a/".repeat(40)}b`])(
  "%s, on which a regular expression backtracks for ever, is answered",
  (glob) => {
    const path = `${"a/".repeat(60)}${"use-payment-method-selection-dialog-state".repeat(5)}.test.tsx`;
    expect(matchGlobs([glob])(path)).toBe(false);
  },
);

test.each([
  ["a".repeat(501), "at most 500 characters"],
  ["{a,b}".repeat(22), "at most 100 alternatives"],
  ["*{0..9}*{0..9}*?*?x", "at most 300 wildcards"],
  ["!(*".repeat(90) + ")".repeat(90), "at most 4 times"],
  ["{1..99999999999}", "at most 100 alternatives"],
])("a glob past a limit is refused, not cut (%#)", (glob, limit) => {
  expect(() => matchGlobs([glob])).toThrow(limit);
  expect(globSchema.safeParse(glob).error?.message).toContain(limit);
});
