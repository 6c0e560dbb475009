import type { SamplePull } from "./sample-pull";

/** Ends in Ship, with a P3 and a skipped file. */
export const formatPrices: SamplePull = {
  title: "Format prices for the customer's locale",
  body: "Prices of $1,000 and more had no separator, and refunds read `$-4.90`. `Intl.NumberFormat` gets both right.",
  branch: "format-prices",
  commits: [
    {
      message: "Format prices with Intl",
      files: {
        "src/money.js": `export function formatPrice(cents, locale = "en-US") {
  const format = new Intl.NumberFormat(locale, { style: "currency", currency: "USD" });
  return format.format(cents / 100);
}
`,
        "test/money.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { formatPrice } from "../src/money.js";

test("thousands are separated", () => {
  assert.equal(formatPrice(123456), "$1,234.56");
});

test("a refund has its sign first", () => {
  assert.equal(formatPrice(-490), "-$4.90");
});
`,
        "package-lock.json": `${JSON.stringify({ name: "shop", lockfileVersion: 3, packages: { "": { name: "shop" } } }, null, 2)}\n`,
      },
    },
  ],
  reads: "src/money.js",
  findings: [
    {
      by: "engineer",
      kind: "suggestion",
      priority: "P3",
      category: "performance",
      confidence: 0.6,
      title: "A new formatter is built for every price",
      body: "Building an `Intl.NumberFormat` costs far more than using one. Nothing formats prices in bulk today, but a long listing would be slow.",
      fix: "Keep one formatter per locale.",
      file_path: "src/money.js",
      original_code: 'const format = new Intl.NumberFormat(locale, { style: "currency", currency: "USD" });',
    },
  ],
  duplicates: [],
  walkthrough:
    "`formatPrice` now hands the work to `Intl.NumberFormat` and takes an optional locale. The default keeps today's output for amounts under $1,000.\n\nRead `src/money.js`, then its two new tests. The risk is low: no other module calls it yet.",
};
