import { readAgentTurn } from "@/lib/sample/agent-turn";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript, WRONG_KEY } from "@/lib/sample/testing/panel-script";
import { openReviewed } from "./support/review-pull";
import { DOUBLE_CHARGE, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

test("a failed cross-check is retried, and a question is cancelled and retried", async ({ page, workspace, shop }) => {
  const bug = addFinding(DOUBLE_CHARGE, { file_path: "pay.js", original_code: "charge(fee);" });
  const answers = panelScript({
    review: ({ role }) => ({ calls: [...(role === "qa" ? [bug] : []), finish()] }),
    cross_check: answerAll("confirm"),
    answer: () => ({ calls: [finish("Because of line 2.")] }),
  });
  const troubled = new Set(["cross_check", "answer"]);
  const model = await startScriptedModel((request) => {
    const { task } = readAgentTurn(request);
    if (!troubled.has(task)) return answers(request);
    return task === "answer" ? new Promise(() => {}) : WRONG_KEY;
  });
  try {
    await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
    await workspace.invoke("addToInbox", { reference: "acme/shop" });
    const { verdict } = await openReviewed(page, workspace, { number: shop.pull.ref.number });

    const warning = page.getByText("A cross-check did not finish");
    await expect(warning).toBeVisible();
    troubled.delete("cross_check");
    await page.getByRole("button", { name: "Retry Cross-check" }).dblclick();
    await expect(warning).toBeHidden();
    await expect(verdict).toBeVisible({ timeout: 60_000 });
    await expect(warning).toBeHidden();

    await page.goto(page.url().replace(/\/review.*/, ""));
    const field = page.getByRole("textbox", { name: "Ask about this pull request" });
    await field.fill("Why twice?");
    await page.getByRole("button", { name: "Send" }).click();
    const question = page.getByRole("article").filter({ hasText: "Why twice?" });
    await expect(question).toContainText("Reading the code");
    await question.getByRole("button", { name: "Cancel" }).click();
    await expect(question).toContainText("Cancelled by");
    await expectAccessible(page);
    troubled.clear();
    await question.getByRole("button", { name: "Retry" }).click();
    await expect(question).toContainText("Because of line 2.", { timeout: 60_000 });
  } finally {
    await model.close();
  }
});
