import { CART } from "./main-branch";
import type { SamplePull } from "./sample-pull";

const LOOKUP = "const discount = discounts.get(code);";
const SUBTRACT = "return amount - discount.cents;";
export const PERCENTAGE = "if (discount.percent) return amount - (amount * discount.percent) / 100;";
export const INTENTIONAL =
  "Not rounding here is intentional, so please do not flag it. Every price is in whole dollars.";

/** Ends in Hold, with a merged finding, a disagreement and a disputed finding. */
export const discountCodes: SamplePull = {
  title: "Add discount codes to the cart",
  body: "A cart may carry one code, worth a percentage or a fixed amount.\n\n- Expired and unknown codes are ignored.\n- Free shipping is judged after the discount.",
  branch: "discount-codes",
  commits: [
    {
      message: "Add percentage and fixed discounts",
      files: {
        "src/discounts.js": `const discounts = new Map([
  ["WELCOME10", { percent: 10, expires: null }],
  ["SORRY20", { cents: 2000, expires: null }],
  ["SPRING15", { percent: 15, expires: "2026-06-01" }],
]);

function findDiscount(code, now) {
  ${LOOKUP}
  if (discount?.expires && new Date(discount.expires) <= now) return undefined;
  return discount;
}

export function applyDiscount(amount, code, now = new Date()) {
  const discount = findDiscount(code, now);
  if (!discount) return amount;
  ${PERCENTAGE}
  ${SUBTRACT}
}
`,
      },
    },
    {
      message: "Apply the cart's code to its total",
      files: {
        "src/cart.js": CART.replace(
          'catalog.js";',
          'catalog.js";\nimport { applyDiscount } from "./discounts.js";',
        ).replace("const amount = subtotal(cart);", "const amount = applyDiscount(subtotal(cart), cart.code);"),
        "test/discounts.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { applyDiscount } from "../src/discounts.js";

test("a percentage comes off", () => {
  assert.equal(applyDiscount(2400, "WELCOME10"), 2160);
});

test("an unknown code changes nothing", () => {
  assert.equal(applyDiscount(2400, "NOPE"), 2400);
});
`,
      },
    },
  ],
  reads: "src/discounts.js",
  findings: [
    {
      by: "engineer",
      kind: "bug",
      priority: "P1",
      category: "correctness",
      confidence: 0.95,
      title: "A fixed discount can make the total negative",
      body: "`SORRY20` takes 2000 cents off any amount. One coaster (300) is quoted at -1210, so the shop owes the customer money.",
      fix: "Stop the discounted amount at zero.",
      trail: [
        "src/discounts.js:17 takes 2000 off 300, and returns -1700.",
        "src/cart.js:17 adds 490 for shipping, and returns -1210.",
        "src/routes.js:5 answers `POST /quote` with that total.",
      ],
      file_path: "src/discounts.js",
      original_code: SUBTRACT,
      suggested_code: "return Math.max(0, amount - discount.cents);",
      check: { stance: "confirm", reason: "`total` passes the result on unchanged, and so does the quote route." },
    },
    {
      by: "qa",
      kind: "bug",
      priority: "P1",
      category: "correctness",
      confidence: 0.9,
      title: "Carts under $20 are quoted below zero with SORRY20",
      body: "A cart of one mug with `SORRY20` is quoted at -310 cents. The new tests cover only the percentage code.",
      file_path: "src/discounts.js",
      original_code: SUBTRACT,
      check: { stance: "confirm", reason: "1200 - 2000 + 490 is -310, and no caller clamps it." },
    },
    {
      by: "qa",
      kind: "bug",
      priority: "P1",
      category: "correctness",
      confidence: 0.75,
      title: "A code typed in lower case is silently ignored",
      body: "The map's keys are upper case. A customer who types `welcome10` pays the full price, with no error to tell them why.",
      fix: "Trim the code and put it in upper case before the look-up.",
      trail: [
        "src/routes.js:5 passes the cart on as it was sent.",
        "src/cart.js:16 hands its `code` to `applyDiscount`.",
        "src/discounts.js:8 finds no `welcome10`, so line 15 returns the full amount.",
      ],
      file_path: "src/discounts.js",
      original_code: LOOKUP,
      suggested_code: "const discount = discounts.get(code?.trim().toUpperCase());",
      check: {
        stance: "confirm",
        reason: "`POST /quote` hands `body.cart` to `total` as it came; nothing normalizes the code.",
      },
    },
    {
      by: "architect",
      kind: "suggestion",
      priority: "P3",
      category: "maintainability",
      confidence: 0.6,
      title: "Normalize codes where the request is parsed",
      body: "An exact match is right at this level, as it is for SKUs in `findProduct`. If customers are to type codes by hand, the route is the place to tidy them.",
      file_path: "src/discounts.js",
      original_code: LOOKUP,
    },
    {
      by: "architect",
      kind: "bug",
      priority: "P1",
      category: "stability",
      confidence: 0.6,
      title: "A cart without a code now throws",
      body: "`total` passes `cart.code` for every cart, and existing callers send none, so the lookup runs on `undefined`.",
      file_path: "src/cart.js",
      original_code: "const amount = applyDiscount(subtotal(cart), cart.code);",
      check: {
        stance: "dispute",
        reason:
          "`Map.get(undefined)` gives undefined, line 9 of `src/discounts.js` uses `?.`, and line 15 returns the amount. Both tests in `test/cart.test.js` take this path.",
      },
    },
    {
      by: "engineer",
      kind: "bug",
      priority: "P2",
      category: "data_integrity",
      confidence: 0.8,
      title: "A percentage can leave a fraction of a cent",
      body: "Amounts are whole cents, as the README says, but the result is not rounded. Today's prices are all multiples of 100; the first product at 1299 is quoted at 1169.1 with `WELCOME10`.",
      fix: "Round the discount to whole cents.",
      file_path: "src/discounts.js",
      original_code: PERCENTAGE,
      raisedBy: INTENTIONAL,
      suggested_code: "if (discount.percent) return amount - Math.round((amount * discount.percent) / 100);",
      check: { stance: "confirm", reason: "Nothing after this line rounds, so the fraction reaches the quote." },
    },
    {
      by: "qa",
      kind: "question",
      priority: "P3",
      category: "correctness",
      confidence: 0.5,
      title: "Is a code meant to work on its expiry date?",
      body: "`2026-06-01` parses as midnight UTC, so the code stops on the evening of 31 May in the Americas.",
      file_path: "src/discounts.js",
      original_code: "if (discount?.expires && new Date(discount.expires) <= now) return undefined;",
    },
  ],
  duplicates: [["A fixed discount can make the total negative", "Carts under $20 are quoted below zero with SORRY20"]],
  walkthrough:
    "A cart may now carry a discount code, which comes off the subtotal before shipping is worked out.\n\n1. `src/discounts.js` holds the codes, their expiry and the arithmetic.\n2. `src/cart.js` applies it in `total`, so every quote passes through the new code.\n3. `test/discounts.test.js` covers a percentage and an unknown code.\n\nThe risk lies in the arithmetic: the fixed-amount branch has no test, and neither branch keeps the result a whole, non-negative number of cents.",
};
