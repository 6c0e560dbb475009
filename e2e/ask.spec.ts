import { expect, expectAccessible, test } from "./support/test";

test("in the sample, a person adds a reviewer and asks about a finding", async ({ page, workspace }) => {
  const { slug } = await workspace.invoke("openSample", {});
  await page.goto(`/w/${slug}/pr/sample/shop/3/review`);
  await page.getByRole("button", { name: "Ask AI" }).click();

  await page.getByRole("button", { name: "Add reviewers" }).click();
  const dialog = page.getByRole("dialog", { name: "Add reviewers" });
  await dialog.getByRole("button", { name: "Send reviewers" }).click();
  await expect(dialog).toContainText("Choose at least one reviewer.");
  await dialog.getByRole("checkbox", { name: "security" }).check();
  await dialog.getByRole("textbox", { name: "Files" }).fill("routes.js");
  await expect(dialog).toContainText("1 of 2 files chosen");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Send reviewers" }).click();
  await expect(page.getByRole("list", { name: "Agents" })).toContainText("security");
  await expect(page.getByRole("button", { name: "Publish to GitHub" })).toBeVisible();

  await page.getByRole("button", { name: /Invoice rows use today's prices/ }).click();
  await page.getByRole("button", { name: "Ask about it" }).click();
  await page.getByRole("textbox", { name: "Ask about this finding" }).fill("Is <b>this</b> real?");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("article").filter({ hasText: "Is <b>this</b> real?" }).last()).toContainText(
    "model is scripted",
  );
  await expectAccessible(page);
});
