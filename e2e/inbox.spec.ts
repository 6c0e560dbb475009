import type { Page } from "@playwright/test";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import type { StandInGitHub, StandInRepository } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { seedPass } from "@/lib/services/inbox/testing/seed-pass";
import { copyPull } from "./support/copy-pull";
import { test as base, expect, expectAccessible } from "./support/test";

const files = { "a.ts": "changed\n" };

/** The workspace watches `acme/shop`, which has three open pull requests. */
const test = base.extend<{ shop: { gitHub: StandInGitHub; repo: StandInRepository } }>({
  shop: async ({ workspace }, use) => {
    const gitHub = await startTemporaryStandIn();
    const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: { "a.ts": "a\n" } });
    await repo.openPull({ title: "Round the cart total", files, author: "reviewer" });
    await repo.openPull({ title: "Retry <b>failed</b> payments", files, requestedReviewers: ["reviewer"] });
    await repo.openPull({ title: "Cache the catalogue", files, draft: true });
    const secret = await gitHub.addUser("reviewer");
    await workspace.invoke("saveGitHubConnection", { address: gitHub.url, kind: "token", secret });
    await workspace.invoke("addToInbox", { reference: "acme/shop" });
    await use({ gitHub, repo });
    await gitHub.close();
  },
});

const group = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const rows = (page: Page) => page.getByRole("main").getByRole("listitem").getByRole("link");

/** Times are drawn only in the browser, so once one shows, the page also answers to keys. */
async function open(page: Page, url: string) {
  await page.goto(url);
  await expect(page.getByText("Synced just now")).toBeVisible();
}

test("pull requests are grouped by whose turn it is, and follow GitHub by themselves", async ({
  page,
  workspace,
  shop,
}) => {
  const counts = { P0: 1, P1: 0, P2: 2, P3: 0 };
  await seedPass(workspace.caller, 1, { status: "awaiting_approval", verdict: { outcome: "block", counts } });
  await seedPass(workspace.caller, 2, { status: "failed", problem: "The model's key was refused." });
  await open(page, workspace.url);
  await expect(group(page, "Your turn").getByRole("link")).toHaveText([
    /Retry <b>failed<\/b> payments.*Requested from you · The review you asked for failed.*key was refused/,
    /Round the cart total.*1 P0 2 P2.*Block.*The review you asked for is ready/,
  ]);
  await expect(group(page, "Not reviewed")).toContainText("Draft");
  await expectAccessible(page);

  await shop.repo.pull(1).push({ files: { "a.ts": "changed again\n" } });
  await shop.repo.pull(3).close();
  await db().repository.updateMany({ where: { workspaceId: workspace.id }, data: { nextSyncAt: new Date() } });
  await expect(group(page, "Your pull requests")).toContainText(/Round the cart total.*Was Block/);
  await expect(group(page, "Not reviewed")).toBeHidden();

  await shop.gitHub.revokeTokens("reviewer");
  await page.getByRole("button", { name: "Refresh" }).click();
  await expect(page.getByText(/Could not sync acme\/shop.*rejected the token/)).toBeVisible();
  await expect(rows(page)).toHaveCount(2);

  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveClass(/dark/);
  for (const width of [840, 700, 390]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
  await expectAccessible(page);
});

test("filters live in the address, the keyboard alone moves, searches, opens and adds, and a repository is removed after a warning", async ({
  page,
  workspace,
  shop,
}) => {
  await open(page, workspace.url);
  await page.getByRole("radio", { name: "Mine" }).click();
  await expect(rows(page)).toHaveText([/Round the cart/]);
  await page.getByRole("radio", { name: "Review requested" }).click();
  await page.getByLabel("Repository", { exact: true }).selectOption("acme/shop");
  await expect(page).toHaveURL(/view=requested&repository=acme/);

  await open(page, page.url());
  await expect(rows(page)).toHaveText([/payments/]);
  await page.getByRole("searchbox").fill("catalogue");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(rows(page)).toHaveCount(3);
  await expect(page).toHaveURL(workspace.url);

  await open(page, workspace.url);
  await page.keyboard.type("jjjjk");
  await expect(rows(page).nth(1)).toBeFocused();

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Next pull request");
  await expectAccessible(page);
  await page.keyboard.press("j");
  await page.keyboard.press("Escape");
  await expect(rows(page).nth(1)).toBeFocused();

  await page.keyboard.type("/catalogue");
  await expect(rows(page)).toHaveText([/catalogue/]);
  // The address follows the search a moment later, and Next drops a navigation that is under way by then.
  await expect(page).toHaveURL(`${workspace.url}?search=catalogue`);
  await page.keyboard.press("Enter");
  await page.keyboard.press("o");
  await expect(page).toHaveURL(`${workspace.url}/pr/acme/shop/3`);
  await expect(page.getByRole("heading", { name: /Cache the catalogue/ })).toBeVisible();
  await page.keyboard.type("gi");
  await expect(rows(page)).toHaveCount(3);

  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("option", { name: /catalogue/ })).toBeVisible();
  await expectAccessible(page);
  // Even before the server answers, Enter opens what was typed and not what was listed first.
  await page.route("**/queries/getInbox?*", () => {});
  await page.keyboard.type("payments");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${workspace.url}/pr/acme/shop/2`);

  const docs = await shop.gitHub.createRepository({ owner: "acme", name: "docs", files: { "a.ts": "a\n" } });
  const pull = await docs.openPull({ title: "Explain refunds", files });
  await page.unrouteAll();
  await open(page, workspace.url);
  await page.keyboard.press("a");
  await page.getByRole("textbox", { name: "Repository or pull request" }).fill(`${pull.url}/files`);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${workspace.url}/pr/acme/docs/1`);

  await page.goto(`${workspace.url}/settings/repositories`);
  await expect(page.getByText("added one by one · synced just now")).toBeVisible();
  await page.getByRole("button", { name: "Remove acme/docs" }).click();
  await expect(page.getByRole("dialog")).toContainText("deletes its reviews");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Remove and delete reviews" }).click();
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/acme\/shop/]);
});

test("in a team, everyone else's are folded, and my turn can be emptied", async ({ page, workspace, shop: _ }) => {
  await seedMember(workspace.id);
  await open(page, workspace.url);
  await expect(rows(page)).toHaveText([/payments.*Requested from you/, /Round the cart.*No review is requested/]);
  await page.keyboard.type("je");
  await expect(page.getByText("Nothing is waiting for you.")).toBeVisible();
  await page.getByRole("button", { name: "Everyone else’s 2" }).click();
  await expect(group(page, "Not reviewed").getByRole("link")).toHaveCount(2);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(group(page, "Your turn")).toContainText("payments");
  await expectAccessible(page);
});

test("a long group shows more of its rows on request", async ({ page, workspace, shop }) => {
  await workspace.invoke("setGitHubLogin", { login: "" });
  await copyPull(workspace.id, shop.gitHub, 27);
  await open(page, workspace.url);
  await expect(group(page, "Not reviewed")).toContainText("Showing 10 of 30");
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(rows(page)).toHaveCount(30);
});

test("a change that is heard while the next page loads shows on that page", async ({ page, workspace, shop: _ }) => {
  const { id } = await db().repository.findFirstOrThrow({ where: { workspaceId: workspace.id } });
  const heard = () => page.waitForResponse("**/queries");
  await Promise.all([page.waitForResponse("**/events*"), page.goto(`${workspace.url}/settings/prices`)]);
  await page.route("**/settings/repositories?_rsc=*", async (route) => {
    const response = await route.fetch();
    await Promise.all([heard(), workspace.invoke("removeRepository", { repositoryId: id })]);
    await route.fulfill({ response });
  });
  await page.getByRole("link", { name: "Repositories" }).click();
  await expect(page.getByRole("main")).toContainText("None added yet.");
});
