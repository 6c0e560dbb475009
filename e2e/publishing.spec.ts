import { db } from "@/lib/db/client";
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
