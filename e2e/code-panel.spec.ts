import { test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

test("a name is looked up and lines are asked about beside the diff, with no pass", async ({
  page,
  workspace,
  shop,
}) => {
  await shop.pull.push({ files: { "charge.js": "export function charge(amount) {\n  return amount;\n}\n" } });
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  await page.goto(`${workspace.url}/pr/acme/shop/1/files`);
  const panel = page.getByRole("complementary", { name: "About the code" });

  await page.locator("[data-line]", { hasText: "charge(fee);" }).dblclick({ position: { x: 30, y: 10 } });
  await expect(panel.getByRole("region", { name: "Definition" })).toContainText("return amount;");
  await expectAccessible(page);
  await panel.getByRole("button", { name: /^pay\.js:2/ }).click();

  await page.keyboard.press("q");
  await expect(panel.getByLabel("Ask about these lines")).toBeFocused();
  await page.keyboard.type("Why here?");
  await page.keyboard.press("Enter");
  await expect(panel.getByRole("article")).toContainText(/Why here\?\s*Done\./);
  expect(JSON.stringify(shop.model.requests.at(-1))).toContain("these lines of pay.js:2-2");
  await page.keyboard.press("Escape");
  await expect(panel).toBeHidden();

  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.keyboard.press("Shift+D");
  await panel.getByRole("button", { name: "fee", exact: true }).click();
  await expect(panel.getByRole("region", { name: "Definition" })).toContainText("const fee = 1;");
  await expectAccessible(page);
  await panel.getByRole("button", { name: /^pay\.js:3/ }).click();
  await expect(panel).toBeHidden();
});
