import { ROUTES } from "./main-branch";
import type { SampleFinding, SamplePull } from "./sample-pull";

const GUARD = "    if (!order) return { status: 404 };";

const anyCustomer = {
  kind: "bug",
  priority: "P0",
  category: "security",
  title: "Any customer can download any other customer's invoice",
  file_path: "src/routes.js",
  original_code: GUARD,
  suggested_code: "    if (!order || order.customerId !== customer.id) return { status: 404 };",
} satisfies Partial<SampleFinding>;

/** Ends in Block: two reviewers find the same hole. */
export const invoices: SamplePull = {
  title: "Let customers download their invoices",
  body: "Adds `GET /orders/:id/invoice`, which answers with a plain-text invoice.",
  branch: "invoices",
  commits: [
    {
      message: "Serve an order's invoice",
      files: {
        "src/invoice.js": `import { findProduct } from "./catalog.js";
import { formatPrice } from "./money.js";

export function renderInvoice(order, customer) {
  const rows = order.cart.items.map(({ sku, quantity }) => {
    const product = findProduct(sku);
    return \`\${quantity} x \${product.name}: \${formatPrice(product.price * quantity)}\`;
  });
  return [\`Invoice \${order.id} for \${customer.name}\`, ...rows, \`Total: \${formatPrice(order.total)}\`].join("\\n");
}
`,
        "src/routes.js": ROUTES.replace(
          'cart.js";',
          'cart.js";\nimport { renderInvoice } from "./invoice.js";',
        ).replace(
          /};\n$/,
          `
  "GET /orders/:id/invoice": ({ params, customer }) => {
    const order = findOrder(params.id);
${GUARD}
    return { status: 200, body: renderInvoice(order, customer) };
  },
};
`,
        ),
      },
    },
  ],
  reads: "src/orders.js",
  findings: [
    {
      ...anyCustomer,
      by: "engineer",
      confidence: 0.97,
      body: "The route checks that the order exists, but not whose it is. A signed-in customer can count through the order ids and read what everyone bought and paid.",
      fix: "Answer 404 unless the order is the customer's own, as `GET /orders/:id` does.",
      trail: [
        "src/orders.js:4 numbers the orders 1, 2, 3.",
        "src/orders.js:10 returns an order whoever asks.",
        "src/routes.js:16 checks only that there is one.",
      ],
    },
    {
      ...anyCustomer,
      by: "architect",
      confidence: 0.95,
      body: "Ownership is checked in each route and not in `findOrder`, and this route leaves the check out.",
    },
    {
      by: "qa",
      kind: "bug",
      priority: "P2",
      category: "data_integrity",
      confidence: 0.85,
      title: "Invoice rows use today's prices, not those that were paid",
      body: "Rows are priced from the catalog when the invoice is downloaded, while the total is the one stored with the order. After a price change an old invoice no longer adds up, and after a product is removed `findProduct` throws.",
      fix: "Store each row's name and price with the order, and print those.",
      file_path: "src/invoice.js",
      original_code: "const product = findProduct(sku);",
      check: {
        stance: "confirm",
        reason: "`placeOrder` stores only SKUs, quantities and the total, so the price paid is kept nowhere.",
      },
    },
  ],
  duplicates: [],
  walkthrough:
    "A new route renders an order as a plain-text invoice.\n\nStart with `src/routes.js` and compare the new route with `GET /orders/:id` above it, then read `src/invoice.js`.\n\nThe risk is in who may call it: invoices are private, and order ids are easy to guess. The change has no test.",
};
