import { expect, expectAccessible, test } from "./support/test";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("in the sample, a person adds a reviewer, asks about a finding, and follows a jury", async ({
  page,
  workspace,
}) => {
  const { slug } = await workspace.invoke("openSample", {});
  await page.goto(`/w/${slug}/pr/sample/shop/2`);
  await expect(page.getByRole("region", { name: "Commits" }).getByRole("listitem")).toHaveCount(3);
  await page.getByRole("button", { name: "Ask AI" }).click();

  await page.getByRole("button", { name: "Add reviewers" }).click();
  const dialog = page.getByRole("dialog", { name: "Add reviewers" });
  await dialog.getByRole("button", { name: "Send reviewers" }).click();
  await expect(dialog).toContainText("Choose at least one reviewer.");
  await dialog.getByRole("checkbox", { name: "security" }).check();
  await dialog.getByRole("textbox", { name: "Files" }).fill("cart.js");
  await expect(dialog).toContainText("1 of 3 files chosen");
  await expectAccessible(page);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("list", { name: "Agents" })).toContainText("security");
  await expect(page.getByRole("button", { name: "Publish to GitHub" })).toBeVisible();

  const entry = page
    .getByRole("region", { name: "Disagreements" })
    .getByRole("listitem")
    .filter({ hasText: "Refuted by a peer" });
  await entry.getByRole("button", { name: "Refuted by a peer" }).click();
  await entry.getByRole("button", { name: "Ask the jury" }).click();
  await expect(entry.getByRole("list", { name: "Votes" }).getByRole("listitem")).toHaveText([
    /Correctness PASS/,
    /Design PASS/,
    /User PASS/,
  ]);
  await entry.getByRole("button", { name: /Follow the jury: side with/ }).click();
  await expect(page.getByText("1 settled disagreement")).toBeVisible();

  const summary = page.getByRole("region", { name: "Summary" });
  await summary.getByRole("button", { name: "Ask the jury" }).click();
  await page
    .getByRole("article", { name: /make the total negative/ })
    .getByRole("button")
    .click();
  await page.getByRole("button", { name: "Ask about it" }).click();
  await page.getByRole("textbox", { name: "Ask about this finding" }).fill("Is <b>this</b> real?");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("article").filter({ hasText: "Is <b>this</b> real?" }).last()).toContainText(
    "model is scripted",
  );
  await expect(summary.getByRole("listitem").filter({ hasText: "Dissent" })).toContainText("Design");
  await expectAccessible(page);
  await summary.getByRole("button", { name: "Design juror" }).click();
  await expect(page.getByRole("dialog")).toContainText("cast_vote");
});

test("a plan goes to the jury, and a conversation to the braintrust", async ({ page, workspace }) => {
  const { slug } = await workspace.invoke("openSample", {});
  await page.goto(`/w/${slug}/decisions`);
  await page.getByRole("button", { name: "Jury on a plan" }).click();
  const plan = page.getByRole("textbox", { name: "Plan" });
  const sample = await plan.inputValue();
  await page.getByRole("combobox", { name: "Repository" }).selectOption("sample/shop");
  await page.getByRole("combobox", { name: "File" }).selectOption("README.md");
  await expect(plan).toHaveValue(/^# Shop/);
  await plan.fill(" ");
  await page.getByRole("button", { name: "Ask the jury" }).click();
  await expect(page.getByRole("dialog")).toContainText("The plan is empty");
  await page.locator("input[type=file]").setInputFiles({
    name: "plan.md",
    mimeType: "text/markdown",
    buffer: Buffer.from(sample.replaceAll("\n", "\r\n")),
  });
  await expect(plan).toHaveValue(sample);
  await page.getByRole("button", { name: "Ask the jury" }).click();
  await expect(page.getByRole("region", { name: "Jury" }).getByRole("status")).toContainText("FAIL");
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^## Critic Issues\n[^]*\| 1 \| Design \| Two orders/);

  await page.getByRole("link", { name: "Decisions" }).click();
  await page.getByRole("link", { name: /only once per customer/ }).click();
  await page.getByRole("button", { name: "Convene braintrust" }).click();
  await page.getByRole("checkbox", { name: /advisor/ }).check();
  await page.getByRole("button", { name: "+ Operations" }).click();
  await page.getByRole("button", { name: "Convene", exact: true }).click();
  const report = page.getByRole("region", { name: "Braintrust" });
  await expect(report.getByRole("row", { name: /Signing out/ }).getByRole("cell")).toHaveText([
    "medium",
    "medium",
    "–",
    "–",
    /Adopted/,
  ]);
  await expect(report.getByRole("list", { name: "Conflicts" })).toContainText("Ruling: Keep the record.");
  await report.getByRole("button", { name: "A quote uses the code up" }).click();
  await report
    .getByRole("radiogroup", { name: /Orders already say/ })
    .getByRole("radio", { name: "Adopted" })
    .click();
  await expect(report).toContainText("Overruled by");
  await expectAccessible(page);

  await test.step("on a phone, a row is stacked and nothing is off the screen", async () => {
    const desktop = page.viewportSize()!;
    await page.setViewportSize({ width: 375, height: 800 });
    const row = report.getByRole("row", { name: /Signing out/ });
    await row.scrollIntoViewIfNeeded();
    await expect(row.getByRole("rowheader")).toBeInViewport({ ratio: 1 });
    await expect(row.getByRole("radiogroup")).toBeInViewport({ ratio: 1 });
    expect((await row.getByRole("rowheader").boundingBox())!.width).toBeGreaterThan(250);
    await expectAccessible(page);
    await page.setViewportSize(desktop);
  });

  await page.getByRole("textbox", { name: "Message" }).fill("What now?");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("region", { name: "Lead" })).toContainText("mark the code when the order is placed");
  await page.getByRole("button", { name: "Ask an advisor" }).click();
  await page.getByRole("button", { name: "Ask", exact: true }).click();
  await expect(page.getByRole("region", { name: "Advisor" })).toContainText("one opinion");
});
