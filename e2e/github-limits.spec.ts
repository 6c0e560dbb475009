import { openReviewed } from "./support/review-pull";
import { AFTER, BEFORE, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

test("the pages say what CI a fine-grained token cannot read, and that polling has slowed", async ({
  page,
  workspace,
  shop: { gitHub },
}) => {
  const repo = await gitHub.createRepository({ owner: "acme", name: "vault", files: BEFORE, private: true });
  const pull = await repo.openPull({ title: "Charge the fee", files: AFTER });
  await pull.setCheck({ name: "unit", state: "success" });
  const secret = await gitHub.addFineGrainedToken("reviewer");
  await workspace.invoke("saveGitHubConnection", { address: gitHub.apiUrl, kind: "token", secret });
  await workspace.invoke("addToInbox", { reference: "acme/vault" });

  await openReviewed(page, workspace, { repo: "vault", level: "light" });
  await page.getByRole("button", { name: "Part of CI could not be read" }).click();
  await expect(page.getByText("Only a GitHub App or a classic token can read check runs.")).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${workspace.url}/pr/acme/vault/1`);
  const checks = page.getByRole("region", { name: "Checks" });
  await expect(checks).toContainText(/Part of CI could not be read.*unit/);
  await expect(checks).not.toContainText("1 of 1 passed");

  // A limit of which only the reserve is left. The worker hears of it in one round, and slows in the next.
  gitHub.limitRate(30);
  const afterRound = async () => {
    await workspace.invoke("nudgeInbox", {});
    return (await workspace.invoke("listRepositories", {}))[0]?.slowedMs;
  };
  await expect.poll(afterRound, { timeout: 30_000, intervals: [300] }).toBeTruthy();
  await page.goto(workspace.url);
  await expect(page.getByText("Polling has slowed")).toBeVisible();
});
