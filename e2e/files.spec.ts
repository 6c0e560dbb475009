import { addFinding } from "@/lib/sample/testing/panel-script";
import { reviewPull } from "./support/review-pull";
import { test as base } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

const code = (name: string, edits: Record<number, string> = {}) =>
  Array.from({ length: 200 }, (_, at) => `${edits[at + 1] ?? `${name}(${at + 1});`}\n`).join("");
const MINE = { 50: "charge(fee);" };
const FAR = "The refund relies on the old fee";

const test = base.extend({
  pull: async ({ gitHub }, use) => {
    const files = { "a.js": code("pay"), "b.js": code("bill"), "c.js": code("cart") };
    const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files });
    const changed = { "a.js": code("pay", MINE), "b.js": code("bill", MINE), "c.js": code("cart", MINE) };
    const pull = await repo.openPull({ title: "Charge the fee", files: changed });
    await repo.commit({ files: { "a.js": code("pay", { 5: "upstream();" }) } });
    await use(pull);
  },
});
test.use({ panel: { files: [addFinding(FAR, { file_path: "a.js", original_code: "pay(150);", priority: "P1" })] } });

test("Files opens more lines, keeps what was viewed, and compares commits", async ({ page, workspace, shop }) => {
  const line = (text: string) => page.locator("[data-line]").filter({ hasText: text });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  await reviewPull(workspace, { level: "light" });
  await page.goto(`${workspace.url}/pr/acme/shop/1/files`);

  await test.step("more lines", async () => {
    await expect(page.getByText("Outside the lines shown")).toBeVisible();
    await button("Next 20").first().click();
    await expect(line("pay(60);")).toBeVisible();
    await page.keyboard.press("j");
    await expect(line("pay(150);")).toBeInViewport();
    await expect(page.getByText(FAR, { exact: true })).toBeInViewport();
    await expect(page.getByText("Outside the lines shown")).toBeHidden();
    await page.keyboard.press("f");
    await expect(line("pay(154);")).toBeVisible();
  });

  await test.step("viewed", async () => {
    await page.keyboard.press("x");
    await expect(page.getByText("1 of 3 viewed")).toBeVisible();
    await expect(page.getByRole("navigation", { name: "Files" }).locator("[aria-current]")).toContainText("b.js");
    await page.keyboard.press("x");
    await expect(page.getByText("2 of 3 viewed")).toBeVisible();
    await expect(line("bill(49);")).toBeHidden();
    await expect(page.getByText("1 finding", { exact: true })).toBeVisible();
    await expectAccessible(page);
    const source = { owner: "acme", repo: "shop", number: 1, headSha: await shop.pull.headSha() };
    await expect.poll(() => workspace.invoke("getViewedFiles", { source })).toHaveLength(2);
  });

  await test.step("after a rebase and a push", async () => {
    await shop.pull.rebase();
    await shop.pull.push({ files: { "b.js": code("bill", { 50: "chargeOnce(fee);" }) } });
    await workspace.invoke("syncPull", { owner: "acme", repo: "shop", number: 1 });
    await button("Show the present diff").click();
    await expect(page.getByText("1 of 3 viewed")).toBeVisible();
    await expect(page.getByText("changed since you viewed it", { exact: true })).toBeVisible();
    await expect(page.getByText("1 finding cannot be shown here.")).toBeVisible();

    await page.keyboard.press("s");
    await page.getByRole("menuitemradio", { name: "Since pass 1" }).press("Enter");
    await expect(page).toHaveURL(/compare=\w{40}\.\.head/);
    await expect(page.getByText("0 of 1 viewed")).toBeVisible();
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 390, height: 800 });
    await expect(line("chargeOnce(fee);")).toBeInViewport();
    await expectAccessible(page);
  });
});
