import { db } from "@/lib/db/client";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { DOUBLE_CHARGE, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

test("a draft outlasts a new pass, and what was left out can follow in an update", async ({ reviewed: page, pull }) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const note = dialog.getByLabel("Note to the author");
  const finding = dialog.getByRole("checkbox", { name: /Charge it once/ });

  await button("Publish to GitHub").click();
  await note.fill("Nearly there.");
  await button("Reword").click();
  await dialog.getByLabel("Title", { exact: true }).fill("Charge it once");
  await page.keyboard.press("Escape");
  await button("Review again").click();
  await expect(page.getByRole("main")).toContainText("Pass 2");
  await button("Publish to GitHub").click({ timeout: 60_000 });
  await expect(note).toHaveValue("Nearly there.");
  await finding.click();
  await button("Edit the walkthrough").click();
  await dialog.getByRole("textbox", { name: "Walkthrough" }).fill("In my own words.");
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText("In my own words.");
  await expectAccessible(page);
  await button("Publish").click();

  await button("Publish update").click({ timeout: 60_000 });
  await expect(dialog).toContainText("GitHub has all of this review");
  await expect(note).toHaveValue("");
  await expect(button("Publish")).toBeDisabled();
  await finding.click();
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText("1 inline");
  await button("Publish").click();
  await expect
    .poll(() => pull.reviews())
    .toMatchObject([
      { comments: [], body: expect.stringMatching(/Nearly there[^]*In my own words/) },
      { comments: [{ body: expect.stringContaining("Charge it once") }] },
    ]);
  expect(JSON.stringify(await pull.reviews())).not.toMatch(new RegExp(`(P0 ·|bug:) ${DOUBLE_CHARGE}`));
});

test.describe("with a finding that is not up front", () => {
  const on = (original_code: string) => ({ file_path: "pay.js", original_code });
  const files = [
    addFinding(DOUBLE_CHARGE, { ...on("charge(fee);"), priority: "P0", trail: ["cart.js:4 has charged it"] }),
    addFinding("The name is vague", { ...on("const fee = 1;"), priority: "P3" }),
  ];
  test.use({ panel: { files } });

  test("the preview starts from the policy's layout, and can choose the other", async ({
    reviewed: page,
    workspace,
    pull,
  }) => {
    const reviewTab = page.url();
    await page.goto(`${workspace.url}/settings/general`);
    await page.getByRole("switch", { name: /^Comment inline only/ }).click();
    await expect(page.getByText("from the next publication on")).toBeVisible();
    await page.goto(reviewTab);
    await page.getByRole("button", { name: "Publish to GitHub" }).click();
    const preview = page.getByRole("region", { name: "Preview" });
    await expect(preview).toContainText("1 inline, 1 below");
    for (const [fold, text] of [
      ["More findings: 1 P3", "P3 · The name is vague"],
      ["Details · unconfirmed", "cart.js:4 has charged it"],
    ]) {
      await expect(preview.getByText(text).first()).toBeHidden();
      await preview.getByText(fold).last().click();
      await expect(preview.getByText(text).first()).toBeVisible();
    }
    await page.getByRole("checkbox", { name: /^Inline only/ }).uncheck();
    await expect(preview).toContainText("2 inline");
    await page.getByRole("button", { name: "Publish", exact: true }).click();
    await expect.poll(() => pull.reviews()).toMatchObject([{ comments: [{ line: 2 }, { line: 1 }] }]);
  });
});

test("a gate shows its verdict, keeps a typed reason, and reads Rejected", async ({ page, workspace, shop }) => {
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  const { id: pullRequestId } = await db().pullRequest.findFirstOrThrow({
    where: { repository: { workspaceId: workspace.id } },
  });
  const { runId } = await workspace.invoke("runPipeline", {
    pipeline: "pre_merge_gate",
    pullRequestId,
    level: "light",
  });
  await page.goto(`${workspace.url}/pipelines/runs/${runId}`);
  const gate = page.getByRole("region", { name: "Approval" });
  await expect(gate).toContainText(new RegExp(`Block.*${DOUBLE_CHARGE}`), { timeout: 60_000 });
  await gate.getByLabel("Reason").fill("Not before the fix.");
  await page.reload();
  await expect(gate.getByLabel("Reason")).toHaveValue("Not before the fix.");
  await expectAccessible(page);
  await gate.getByRole("button", { name: /^Reject/ }).click();
  await expect
    .poll(() => shop.pull.issueComments(), { timeout: 60_000 })
    .toMatchObject([{ body: expect.stringContaining("Not before the fix.") }]);
  await expect(page.getByRole("region", { name: "Run", exact: true })).toContainText(/Block\s*Rejected\s*Built in/);
  await page.goto(`${workspace.url}/settings/audit`);
  await expect(page.getByText("in the pipeline pre_merge_gate: “Not before the fix”.")).toBeVisible();
});
