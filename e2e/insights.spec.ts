import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { parseCases } from "@/lib/eval/cases";
import { sarifErrors } from "@/lib/review/report/testing/sarif-schema";
import { SCRIPTED_MODEL } from "@/lib/sample/model/server";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { DOUBLE_CHARGE, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

const NO_TEST = "Nothing tests a declined card";
const FINDINGS = [
  addFinding(DOUBLE_CHARGE, { file_path: "pay.js", original_code: "charge(fee);", priority: "P0" }),
  addFinding(NO_TEST),
];

test.use({ panel: { files: FINDINGS } });

async function download(control: Locator) {
  const [file] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

test("a review is exported in each format, and its triage shows in Insights and becomes an evaluation set", async ({
  reviewed: page,
  context,
  workspace,
}) => {
  const menuItem = async (name: string) => {
    await page.getByRole("button", { name: "Export" }).click();
    return page.getByRole("menuitem", { name });
  };
  const firstItem = await menuItem("Markdown");
  await expectAccessible(page);
  expect(await download(firstItem)).toEqual({
    name: "review-acme-shop-1-pass-1.md",
    text: expect.stringContaining("## Verdict: Block"),
  });
  expect(JSON.parse((await download(await menuItem("JSON"))).text)).toMatchObject({ version: 1, verdict: "block" });
  expect(sarifErrors((await download(await menuItem("SARIF"))).text)).toEqual([]);

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await (await menuItem("Copy as prompt")).click();
  await expect.poll(clipboard).toMatch(new RegExp(`2 findings[^]*${DOUBLE_CHARGE}[^]*${NO_TEST}`));
  await page.getByRole("article", { name: DOUBLE_CHARGE }).getByRole("button").click();
  const copyOne = page.getByRole("button", { name: "Copy as prompt" });
  await copyOne.click();
  await expect.poll(clipboard).toContain("address 1 finding ");

  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  expect((await download(copyOne)).text).toContain(DOUBLE_CHARGE);

  await page.keyboard.press("c");
  await expect.poll(async () => (await workspace.invoke("getInsights", {})).findings.total.accepted).toBe(1);
  await page.getByRole("link", { name: "Insights" }).click();

  const cells = (card: string, row: string) =>
    page.getByRole("region", { name: card }).getByRole("row", { name: row }).getByRole("cell");
  await expect(cells("Findings by agent", "engineer")).toHaveText(["1", "0", "1", "100%"]);
  await expect(cells("Cost per accepted finding, by model", SCRIPTED_MODEL)).toHaveText(["unknown", "1", "unknown"]);
  await expect(page.getByRole("region", { name: "Time to verdict" }).locator("circle")).toHaveCount(2);
  await page.getByRole("button", { name: "Show the numbers" }).click();
  await expectAccessible(page);

  await page.getByRole("radio", { name: "7 days" }).click();
  await page.getByLabel("Repository").selectOption("acme/shop");
  await expect(page).toHaveURL(/period=7d&repository=acme/);
  const { name, text } = await download(page.getByRole("button", { name: "Export as evaluation set" }));
  expect(parseCases(text, name)).toMatchObject([{ repo: "acme/shop", bugs: [{ path: "pay.js", start_line: 2 }] }]);
});

test("Insights says why it has no figures", async ({ page, workspace }) => {
  await page.goto(`${workspace.url}/insights?period=nonsense`);
  await expect(page.getByRole("heading", { name: "No reviews in this period" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Show all reviews" }).click();
  await expect(page.getByRole("heading", { name: "No reviews yet" })).toBeVisible();
});
