import { expect, test } from "vitest";
import { governs, ruleDraftSchema, suggestRule } from "./learned-rule";

test.each([
  ["src/pay.js", "src/deep/tax.js", "web/src/pay.js"],
  ["app/(shop)/[id]/page.tsx", "app/(shop)/[id]/form.tsx", "app/(shop)/page.tsx"],
  ["!odd/a.js", "!odd/b.js", "odd/a.js"],
  ["pay.js", "pay.js", "src/pay.js"],
])("a rule suggested for %s covers %s and not %s", (path, inside, outside) => {
  const rule = ruleDraftSchema.parse(suggestRule({ title: "Logs", path }, "intended"));
  expect([path, inside, outside].map((each) => governs(rule, each))).toEqual([true, true, false]);
});
