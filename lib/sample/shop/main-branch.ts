const lines = (...rows: string[]): string => `${rows.join("\n")}\n`;

export const CART = `import { findProduct } from "./catalog.js";

const FREE_SHIPPING_FROM = 5000;
const SHIPPING = 490;

export function subtotal(cart) {
  return cart.items.reduce((sum, item) => sum + findProduct(item.sku).price * item.quantity, 0);
}

export function shipping(amount) {
  return amount >= FREE_SHIPPING_FROM ? 0 : SHIPPING;
}

export function total(cart) {
  const amount = subtotal(cart);
  return amount + shipping(amount);
}
`;

export const ROUTES = `import { total } from "./cart.js";
import { findOrder } from "./orders.js";

export const routes = {
  "POST /quote": ({ body }) => ({ status: 200, body: { total: total(body.cart) } }),

  "GET /orders/:id": ({ params, customer }) => {
    const order = findOrder(params.id);
    if (!order || order.customerId !== customer.id) return { status: 404 };
    return { status: 200, body: order };
  },
};
`;

export const MAIN_BRANCH: Record<string, string> = {
  "README.md": lines(
    "# Shop",
    "",
    "The checkout of a small shop. Amounts are whole cents.",
    "",
    "Run the tests with `npm test`.",
  ),
  "package.json": lines(
    JSON.stringify({ name: "shop", private: true, type: "module", scripts: { test: "node --test" } }, null, 2),
  ),
  "src/cart.js": CART,
  "src/routes.js": ROUTES,
  "src/catalog.js": `const products = new Map([
  ["mug", { name: "Mug", price: 1200 }],
  ["kettle", { name: "Kettle", price: 5400 }],
  ["coaster", { name: "Coaster", price: 300 }],
]);

export function findProduct(sku) {
  const product = products.get(sku);
  if (!product) throw new Error(\`Unknown product \${sku}\`);
  return product;
}
`,
  "src/money.js": `export function formatPrice(cents) {
  return "$" + (cents / 100).toFixed(2);
}
`,
  "src/orders.js": `const orders = new Map();

export function placeOrder(customerId, cart, total) {
  const order = { id: String(orders.size + 1), customerId, cart, total };
  orders.set(order.id, order);
  return order;
}

export function findOrder(id) {
  return orders.get(id);
}
`,
  "test/cart.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

test("a small order pays for shipping", () => {
  assert.equal(total({ items: [{ sku: "mug", quantity: 2 }] }), 2890);
});

test("a large order ships free", () => {
  assert.equal(total({ items: [{ sku: "kettle", quantity: 1 }] }), 5400);
});
`,
};
