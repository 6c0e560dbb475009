import { openReviewed } from "./support/review-pull";
import { test } from "./support/shop";
import { expect } from "./support/test";

test.use({ panel: { files: [] } });

test("a doubtful secret is hidden and shown as a warning, and does not block", async ({ page, workspace, shop }) => {
  const repo = await shop.gitHub.createRepository({ owner: "acme", name: "site", files: { "README.md": "Site\n" } });
  await repo.openPull({ title: "Add a cache", files: { "cache.yml": "url: redis://app:hunter2@cache\n" } });
  await workspace.invoke("addToInbox", { reference: "acme/site" });
  const { verdict } = await openReviewed(page, workspace, { repo: "site", level: "light" });
  await expect(verdict).toContainText("Ship");

  await page.getByRole("button", { name: "Secrets: warn" }).click();
  await expect(page.getByRole("group", { name: "Secrets" })).toContainText("cache.yml:1 URL_PASSWORD · does not block");
  expect(await page.content()).not.toContain("hunter2");
  await page.getByRole("button", { name: "Mark as harmless" }).click();
  await expect(page.getByRole("button", { name: "Secrets: pass" })).toBeVisible();
});
