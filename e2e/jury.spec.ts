import { startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, castVote, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { test as base } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

const test = base.extend({
  model: async ({}, use) => {
    const on = (title: string, original_code: string) => addFinding(title, { file_path: "pay.js", original_code });
    const model = await startScriptedModel(
      panelScript({
        review: () => ({ calls: [on("No receipt", "charge(fee);"), on("No limit", "refund(fee);"), finish()] }),
        vote: ({ role }) => ({ calls: [castVote(role === "User" ? "CONDITIONAL" : "PASS")] }),
      }),
    );
    await use(model);
    await model.close();
  },
});

test("following a jury on the verdict is one undo, and reaches only what it saw", async ({
  reviewed: page,
  workspace,
  pull,
}) => {
  await page.getByRole("button", { name: /^\d axes: / }).click();
  await expect(page.getByRole("button", { name: "Security: nothing filed" })).toBeVisible();
  const summary = page.getByRole("region", { name: "Summary" });
  const jury = summary.getByRole("region", { name: "Jury" });
  const follow = jury.getByRole("button", { name: /Follow the jury/ });
  const findings = page.getByRole("article");
  await summary.getByRole("button", { name: "Ask the jury" }).click();

  await expect(follow).toHaveText(/dismiss 2 deciding findings/);
  await follow.click();
  await expect(findings).toHaveCount(0);
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await expect(findings).toHaveCount(2);

  await jury.getByRole("button", { name: "File as 1 finding" }).click();
  await expect(findings).toHaveCount(3);
  await expect(jury.getByRole("button", { name: /File as/ })).toBeHidden();
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await expect(findings).toHaveCount(2);
  await expect(jury).not.toContainText("Out of date");

  const review = await workspace.invoke("getReview", { owner: "acme", repo: "shop", number: pull.ref.number });
  const claim = { kind: "bug", priority: "P0", category: "security", title: "Leak", body: "", confidence: 1 } as const;
  await workspace.invoke("addFinding", { passId: review!.pass.id, claim, path: "pay.js", lines: null });
  await expect(jury).toContainText("Out of date");
  await expect(follow).toBeHidden();
  await expectAccessible(page);
});
