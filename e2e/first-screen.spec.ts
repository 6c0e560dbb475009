import { startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { openReviewed } from "./support/review-pull";
import { test as base } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

const CHARGE = addFinding("`charge` runs twice", {
  file_path: "pay.js",
  original_code: "charge(fee);",
  body: "A retry charges again. ".repeat(60),
  fix: "Send an idempotency key.",
  trail: ["pay.js:2 is <b>retried</b>", "Nothing stores the charge"],
});

const test = base.extend({
  model: async ({}, use) => {
    const answer = { reason: "It does.", correction: "Only a timeout is retried.", priority: "P3" };
    const model = await startScriptedModel(
      panelScript({
        review: ({ role }) => (role === "engineer" ? { calls: [CHARGE, finish()] } : undefined),
        cross_check: ({ findings }) => ({
          calls: [{ name: "confirm_review_node", arguments: { node_id: findings[0]?.id, ...answer } }, finish()],
        }),
      }),
    );
    await use(model);
    await model.close();
  },
});

test("the sample's first finding is read without scrolling, and a reason leads to the P1 further down", async ({
  page,
  workspace,
}) => {
  const { slug } = await workspace.invoke("openSample", {});
  await page.goto(`/w/${slug}/pr/sample/shop/2/review`);
  await page.getByRole("button", { name: "Ask AI" }).click();
  await expect(page.getByRole("button", { name: "Publish to GitHub" })).toBeVisible();

  const findings = page.getByRole("article");
  await expect(findings).toHaveText([/total negative[^]*owes the customer[^]*Fix: Stop/, /lower case/, /of a cent/]);
  await expect(findings.first()).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("region", { name: "Axes" }).getByRole("button")).toHaveText([/^Correctness/, /^8 axes/]);
  await expect(page.getByRole("button", { name: /^More findings/ })).toContainText("1 decides the verdict");
  await expectAccessible(page);

  const reasons = page.getByRole("group", { name: "Reasons" }).getByRole("listitem");
  await expect(reasons).toHaveText([/now throws/]);
  await reasons.getByRole("button").click();
  await expect(page.getByRole("article", { name: "now throws" })).toBeInViewport();
});

test("failing CI, a trail and a checker's correction show, and the checker's priority can be taken", async ({
  page,
  workspace,
  shop: { pull },
}) => {
  await pull.setCheck({ name: "unit tests", state: "failure" });
  await pull.setCheck({ name: "lint", state: "success" });
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  const { verdict } = await openReviewed(page, workspace);
  await page.getByRole("button", { name: "CI 1 failing" }).click();
  await expect(page.getByRole("list", { name: "Failing CI" })).toHaveText("unit tests");

  const finding = page.getByRole("article");
  await expect(finding.getByRole("code")).toHaveText("charge");
  await expect(finding.getByText("Send an idempotency key.")).toBeInViewport({ ratio: 1 });
  await expect(finding).toContainText(/Agent agreed[^]*Only a timeout is retried/);
  await finding.click();
  await expect(finding).toContainText(/would rate it P3[^]*Only a timeout is retried/);
  await expect(finding).not.toContainText("Nothing stores the charge");
  await finding.getByRole("button", { name: "Trail: 2 steps" }).click();
  await expect(finding).toContainText("pay.js:2 is <b>retried</b>");
  await page.keyboard.press("c");
  await expect(finding).toContainText("You confirmed");

  const panel = page.getByRole("region", { name: "Disagreements" });
  await panel.getByRole("button", { name: "P1 vs P3" }).click();
  await expectAccessible(page);
  await panel.getByRole("button", { name: /Side with (?!engineer)/ }).click();
  await expect(verdict).toContainText(/Ship\s*1 P3/);
  await expect
    .poll(async () => (await workspace.invoke("getPull", { owner: "acme", repo: "shop", number: 1 })).pass?.verdict)
    .toMatchObject({ outcome: "ship" });
});
