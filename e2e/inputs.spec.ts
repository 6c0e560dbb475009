import { addFinding } from "@/lib/sample/testing/panel-script";
import { test as base } from "./support/shop";
import { expect } from "./support/test";

const MEAN = "The mean hides refunds";

function notebook(code: string) {
  const outputs = [{ text: Array.from({ length: 300 }, (_, step) => `${code}: step ${step}\n`) }];
  const cells = ["load()", code].map((source) => ({ outputs, source: [source] }));
  return JSON.stringify({ cells, nbformat: 4 }, null, 1);
}

const test = base.extend({
  pull: async ({ gitHub }, use) => {
    const before = { "report.ipynb": notebook("sum()"), "run.sh": "start\n" };
    const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: before });
    const files = { "report.ipynb": notebook("mean()"), "run.sh": "start\r\n" };
    await use(await repo.openPull({ title: "Report the mean", files }));
  },
});

test.use({ panel: { files: [addFinding(MEAN, { file_path: "report.ipynb", original_code: '"mean()"' })] } });

test("the review and the diff say what was left out, and what cannot be seen", async ({ reviewed: page }) => {
  await expect(page.getByText("left out by rule: notebook outputs")).toBeVisible();

  await page.getByRole("link", { name: /^Files/ }).click();
  await expect(page.getByText("600 changed lines of output").first()).toBeVisible();
  await expect(page.getByRole("main").getByText(MEAN).first()).toBeVisible();
  await expect(page.getByText("line endings LF → CRLF")).toBeVisible();
});
