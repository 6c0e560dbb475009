import FIRST_RELEASE from "@/lib/review/publish/testing/first-release-reviews.json" with { type: "json" };
import { DOUBLE_CHARGE, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

test("what a named CI identity has posted shows so in the preview, and is not repeated", async ({
  reviewed: page,
  workspace,
  pull,
}) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const body = FIRST_RELEASE["the command line"].comments[0]?.body ?? "";
  const id = await pull.addInlineComment({ author: "github-actions[bot]", path: "pay.js", line: 2, body });

  const reviewTab = page.url();
  await page.goto(`${workspace.url}/settings/general`);
  await page.getByLabel("CI identities").fill("acme/shop");
  await button("Save CI identities").click();
  await expect(page.getByText("“acme/shop” is not a GitHub login")).toBeVisible();
  await page.getByLabel("CI identities").fill(" @GitHub-Actions[bot], ");
  await button("Save CI identities").click();
  await expect(page.getByLabel("CI identities")).toHaveValue("github-actions[bot]");

  await page.goto(reviewTab);
  await button("Publish to GitHub").click();
  const dialog = page.getByRole("dialog");
  const link = dialog.getByRole("link", { name: "Already posted by github-actions[bot] on GitHub" });
  await expect(link).toHaveAttribute("href", `${pull.url}#discussion_r${id}`);
  await expectAccessible(page);
  await dialog.getByRole("checkbox", { name: new RegExp(DOUBLE_CHARGE) }).click();
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText("1 inline");
  await dialog.getByRole("radio", { name: "All", exact: true }).click();
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText("1 posted earlier");
  await button("Publish").click();
  await expect(page.getByRole("link", { name: "Published review" })).toBeVisible();
  expect(await pull.threads()).toHaveLength(1);
});
