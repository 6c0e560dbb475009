import type { Page } from "@playwright/test";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { reviewPull } from "./support/review-pull";
import { AFTER, BEFORE, DOUBLE_CHARGE, test } from "./support/shop";
import { expect, signIn } from "./support/test";

/** The names of the queries that the page asks for from now on. */
function watchQueries(page: Page) {
  const names: string[] = [];
  page.on("request", (request) => {
    const [, isQuery, name] = /(\/queries)(?:\/(\w+))?$/.exec(new URL(request.url()).pathname) ?? [];
    if (name) names.push(name);
    else if (isQuery) names.push(...request.postDataJSON().map((query: { name: string }) => query.name));
  });
  return names;
}

test("a triage key sends other pages only what it changed", async ({ page, workspace, shop, browser }) => {
  const other = await shop.gitHub.createRepository({ owner: "acme", name: "till", files: BEFORE });
  await other.openPull({ title: "Another change", files: AFTER });
  for (const repo of ["shop", "till"]) {
    await workspace.invoke("addToInbox", { reference: `acme/${repo}` });
    await workspace.invoke("markSeen", { passIds: [await reviewPull(workspace, { repo, level: "light" })] });
  }
  const { user } = await seedMember(workspace.id);
  const colleague = await browser.newContext();
  await signIn(colleague, user.email);
  const [alongside, elsewhere] = [await colleague.newPage(), await colleague.newPage()];
  const pages = [page, alongside, elsewhere];
  const verdict = (each: Page) => each.getByRole("status", { name: "Verdict" });
  const asked = pages.map(watchQueries);
  await expect.poll(() => db().pass.count({ where: { run: { workspaceId: workspace.id }, reportedAt: null } })).toBe(0);
  for (const each of pages) {
    const url = `${workspace.url}/pr/acme/${each === elsewhere ? "till" : "shop"}/1/review`;
    await Promise.all([each.waitForResponse("**/events*"), each.waitForResponse("**/syncPull*"), each.goto(url)]);
    await expect(each.getByRole("button", { name: "Publish to GitHub" })).toBeVisible();
  }
  /** Changes arrive in order, so a page that has acted on this one has acted on all before it. */
  async function settle() {
    for (let round = 0; round < 2; round++) {
      const heard = pages.map((each) =>
        each.waitForResponse((response) => !!response.request().postData()?.includes("getNotifications")),
      );
      await announce(db(), workspace.id, { sort: "notifications" });
      await Promise.all(heard);
    }
  }
  await settle();
  for (const names of asked) names.length = 0;

  await page.keyboard.press("j");
  await page.keyboard.press("c");
  await expect(alongside.getByRole("article", { name: DOUBLE_CHARGE })).toContainText("Confirmed");
  await page.keyboard.press("r");
  await expect(verdict(alongside)).toContainText("Ship");
  await page.keyboard.press("z");
  await expect(verdict(alongside)).toContainText("Block");
  await settle();
  await expect(page.getByRole("article", { name: DOUBLE_CHARGE })).toContainText("You confirmed");
  const [mine, theirs, unrelated] = asked.map((names) => [...new Set(names)].sort());
  expect(unrelated).toEqual(["getNotifications"]);
  for (const names of [mine, theirs]) {
    expect(names).toContain("getFindings");
    expect(names?.filter((name) => ["getReview", "getPublishState"].includes(name))).toEqual([]);
  }

  await db().filing.updateMany({ where: { author: { workspaceId: workspace.id } }, data: { state: "resolved" } });
  await announce(db(), workspace.id);
  for (const each of pages) await expect(verdict(each), "a change with no subject").toContainText("Ship");
  await colleague.close();
});
