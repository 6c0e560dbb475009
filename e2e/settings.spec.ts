import type { Page } from "@playwright/test";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

async function open(page: Page, url: string) {
  await Promise.all([page.waitForRequest("**/events*"), page.goto(url)]);
}

test("an arrow key changes neither a role nor the review level", async ({ page, workspace }) => {
  await seedMember(workspace.id, "admin");
  await open(page, `${workspace.url}/settings/members`);
  const own = page.getByRole("listitem").filter({ hasText: "You" }).first();
  await own.getByRole("combobox").press("ArrowDown");
  await own.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toContainText("Become a member?");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(own.getByRole("combobox")).toHaveValue("admin");

  await open(page, `${workspace.url}/settings`);
  await page.getByRole("radio", { name: "Balanced" }).press("ArrowDown", { delay: 100 });
  await expect(page.getByRole("radio", { name: "Thorough" })).toBeFocused();
  await expect(page.getByRole("radio", { name: "Balanced" })).toBeChecked();

  await open(page, `${workspace.url}/settings/members`);
  expect(await db().event.count({ where: { workspaceId: workspace.id, type: { endsWith: "changed" } } })).toBe(0);
  await own.getByRole("combobox").selectOption("viewer");
  await own.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Give up the admin role" }).click();
  await expect(own).toContainText("Viewer");
  await expect(own.getByRole("combobox")).toBeHidden();
});

test("a membership that cannot be checked asks for a sign-in after a day", async ({ page, workspace }) => {
  const where = { workspaceId: workspace.id };
  await db().member.updateMany({ where, data: { organization: "acme", checkProblem: "The App may not ask." } });
  await open(page, `${workspace.url}/settings/members`);
  await expect(page.getByText("Must sign in daily. The App may not ask.")).toBeVisible();
  await db().member.updateMany({ where, data: { confirmedAt: new Date(0) } });
  await page.goto(workspace.url);
  await expect(page.getByText("Sign in with GitHub again")).toBeVisible();
});

test("a renamed repository opens by its old address, and its removal names what goes", async ({
  page,
  workspace,
  shop,
}) => {
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  const where = { workspaceId: workspace.id };
  const { id: repositoryId } = await db().repository.findFirstOrThrow({ where });
  const { id: createdById } = await db().actor.findFirstOrThrow({ where });
  await db().learnedRule.create({ data: { repositoryId, createdById, text: "Fees are in cents." } });
  await shop.gitHub.repository(shop.pull.ref).move({ owner: "acme", name: "store" });
  await workspace.invoke("refreshInbox", {});
  await open(page, `${workspace.url}/pr/acme/shop/1`);
  await expect(page.getByRole("main")).toContainText("acme/store");

  await open(page, `${workspace.url}/settings/repositories`);
  await page.getByRole("button", { name: "Remove acme/store" }).click();
  await expect(page.getByRole("list", { name: "What is deleted" })).toContainText("1 learned rule");
});
