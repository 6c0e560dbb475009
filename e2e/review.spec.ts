import type { Page } from "@playwright/test";
import { db } from "@/lib/db/client";
import { SCRIPTED_MODEL } from "@/lib/sample/model/server";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { DOUBLE_CHARGE, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

const REFUND = "The refund is never logged";
const NAMING = "The name fee is vague";
const NO_TEST = "Nothing tests a declined card";

const on = (original_code: string) => ({ file_path: "pay.js", original_code });
const FINDINGS = [
  addFinding(DOUBLE_CHARGE, { ...on("charge(fee);"), priority: "P0", suggested_code: "chargeOnce(fee);" }),
  addFinding(REFUND, on("refund(fee);")),
  addFinding(NO_TEST, { priority: "P2" }),
  addFinding(NAMING, { ...on("const fee = 1;"), priority: "P3", kind: "suggestion" }),
];

test.use({ panel: { files: FINDINGS } });

const dialogOf = (page: Page) => page.getByRole("dialog", { name: /^Publish/ });
const sendButton = (page: Page) => dialogOf(page).getByRole("button", { name: "Publish", exact: true });
const publishedToast = (page: Page) => page.locator("[data-sonner-toast]", { hasText: "Published" });

async function openPreview(page: Page, button = "Publish to GitHub") {
  await page.getByRole("button", { name: button }).click();
  await expect(sendButton(page)).toBeEnabled();
  return dialogOf(page);
}

test("from the first run to a published review", async ({ page, workspace, gitHub, model, pull }) => {
  test.slow();
  const main = page.getByRole("main");

  await test.step("connect GitHub and a model", async () => {
    await page.goto(workspace.url);
    const gitHubCard = page.getByRole("region", { name: "Connect GitHub" });
    await gitHubCard.getByText("GitHub Enterprise").click();
    await gitHubCard.getByLabel("Enterprise URL").fill(gitHub.url);
    await gitHubCard.getByLabel("Access token").fill(await gitHub.addUser("reviewer"));
    await gitHubCard.getByRole("button", { name: "Save" }).click();
    await expect(gitHubCard).toContainText("Connected as reviewer");

    const modelCard = page.getByRole("region", { name: "Connect a model" });
    await modelCard.getByLabel("Provider").selectOption("other");
    await modelCard.getByLabel("Endpoint").fill(model.baseUrl);
    await modelCard.getByLabel("Model", { exact: true }).fill(SCRIPTED_MODEL);
    await modelCard.getByRole("button", { name: "Save" }).click();
    await expect(modelCard).toContainText("answered with a tool call");
  });

  await test.step("add the repository, and Ask AI", async () => {
    await page.getByLabel("Repository or pull request").fill("acme/shop");
    await page.keyboard.press("Enter");
    await page.getByRole("region", { name: "Not reviewed" }).getByRole("link", { name: "Charge the fee" }).click();
    await expect(page.getByText("Adds billing.")).toBeVisible();
    await page.getByRole("button", { name: "More actions" }).click();
    await page.getByRole("menuitem", { name: "Ask AI" }).click();
    await expect(page).toHaveURL(/\/review/);
    await expect(main).toContainText(/Block\s*1 P0 1 P1/);
    expect(gitHub.requests("createReview")).toEqual([]);
  });

  await test.step("dismiss a finding", async () => {
    const finding = page.getByRole("article", { name: REFUND });
    await finding.getByRole("button", { name: REFUND }).click();
    await finding.getByRole("button", { name: "Dismiss" }).click();
    await expect(main).toContainText(/Block\s*1 P0 1 P2/);
    // The page shows a step before it is stored.
    await expect
      .poll(() =>
        db().filing.count({ where: { title: REFUND, state: "dismissed", author: { workspaceId: workspace.id } } }),
      )
      .toBe(1);
  });

  await test.step("shape the preview, and publish it", async () => {
    const dialog = await openPreview(page);
    await expect(dialog).toContainText("posted as reviewer");
    await dialog.getByRole("radio", { name: "Up front" }).click();
    await expect(dialog.getByRole("checkbox", { name: NAMING })).not.toBeChecked();
    await dialog.getByRole("listitem").filter({ hasText: NO_TEST }).getByRole("button", { name: "Reword" }).click();
    await dialog.getByLabel("Title", { exact: true }).fill("Please test a declined card");
    await dialog.getByLabel("Note to the author").fill("Nearly there.");
    const preview = dialog.getByRole("region", { name: "Preview" });
    await expect(preview).toContainText("Nearly there.");
    await expectAccessible(page);
    await dialog.getByRole("radio", { name: "Markdown" }).click();
    const previewed = await preview.locator("pre").allTextContents();

    await sendButton(page).click();
    await expect(publishedToast(page)).toBeVisible();
    await expect(page.getByRole("link", { name: "Published review" })).toHaveAttribute("href", /pullrequestreview/);
    const [review, ...others] = await pull.reviews();
    expect(others).toEqual([]);
    expect([review?.body, ...(review?.comments ?? []).map(({ body }) => body)]).toEqual(previewed);
    expect(review).toMatchObject({
      author: "reviewer",
      event: "REQUEST_CHANGES",
      commitId: await pull.headSha(),
      comments: [{ path: "pay.js", line: 2, body: expect.stringMatching(/suggestion\nchargeOnce[^]*Consensus/) }],
    });
    expect(review?.body).toMatch(/1 held back[^]*1 dismissed[^]*Please test a declined card/);
    expect(JSON.stringify(review)).not.toMatch(new RegExp(`${REFUND}|${NAMING}`));
  });

  await test.step("change the level, and see the next review use it", async () => {
    const reviewTab = page.url();
    await expect(main).toContainText("Pass 1 · balanced");
    await page.goto(`${workspace.url}/settings/general`);
    await page.getByRole("region", { name: "Workspace policy" }).getByRole("radio", { name: "Thorough" }).click();
    await expect(page.getByText("The next review is thorough")).toBeVisible();
    await page.goto(reviewTab);
    await page.getByRole("button", { name: "Review again" }).click();
    await expect(page.getByRole("button", { name: "Publish to GitHub" })).toBeVisible();
    await expect(main).toContainText("Pass 2 · thorough");
    await expect(main.getByRole("button", { name: /security/ }).first()).toBeVisible();
  });
});

test("an outdated preview sends nothing, and double clicks in two tabs with a lost answer leave one review", async ({
  reviewed: page,
  context,
  gitHub,
  pull,
}) => {
  const dialog = await openPreview(page);
  await test.step("a push after the preview", async () => {
    await pull.push({ files: { "more.js": "more();\n" } });
    await sendButton(page).click();
    await expect(dialog).toContainText("This preview is new");
    await expect(dialog).toContainText("The pull request has changed since this review");
    expect(gitHub.requests("createReview")).toEqual([]);
  });

  await test.step("the pull request closes while the worker waits out a rate limit", async () => {
    const limit = gitHub.injectFault("createReview", { kind: "rate-limit", retryAfterSeconds: 1 }, { times: Infinity });
    await sendButton(page).click();
    await expect(page.getByText("Waiting for GitHub's rate limit")).toBeVisible();
    await pull.close();
    await expect(dialog).toContainText("no longer open");
    expect(await pull.reviews()).toEqual([]);
    limit.release();
  });

  await test.step("two double clicks, and a 502 for a review that was stored", async () => {
    const refused = gitHub.requests("createReview").length;
    const other = await context.newPage();
    await other.goto(page.url());
    await openPreview(other);
    const tabs = [page, other];
    gitHub.injectFault("createReview", { kind: "bad-gateway", when: "after-storing" });
    // Neither press gets past its look at GitHub until both are under way.
    const held = gitHub.injectFault("listReviews", { kind: "hold", when: "before-storing" }, { times: Infinity });
    for (const tab of tabs) await sendButton(tab).dblclick();
    const lag = gitHub.injectFault("listReviews", { kind: "hide-newest" }, { times: Infinity });
    held.release();
    await expect(page.getByText("keeps looking for it")).toBeVisible();
    lag.release();
    for (const tab of tabs) await expect(tab.getByRole("link", { name: "Published review" })).toBeVisible();
    expect(await pull.reviews()).toHaveLength(1);
    expect(gitHub.requests("createReview")).toHaveLength(refused + 1);
  });
});

test("on a phone and by keyboard, a refusal keeps the draft, a 422 moves the findings into the body, and an update follows", async ({
  reviewed: page,
  gitHub,
  pull,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const message = "Resource not accessible by personal access token";
  gitHub.injectFault("createReview", { kind: "status", status: 403, message });
  const note = dialogOf(page).getByLabel("Note to the author");
  await expect(async () => {
    await page.keyboard.press("Shift+P");
    expect(await note.isVisible()).toBe(true);
  }).toPass({ intervals: [1_000] });
  await note.fill("Keep this.");
  await expect(dialogOf(page).getByRole("region", { name: "Preview" })).toContainText("Keep this.");
  await expectAccessible(page);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("alert").filter({ hasText: "Pull requests: write" })).toBeVisible();

  await page.reload();
  await openPreview(page);
  await expect(note).toHaveValue("Keep this.");
  gitHub.injectFault("createReview", { kind: "refuse-anchors" });
  await sendButton(page).click();
  await expect(publishedToast(page)).toBeVisible();
  await expect(page.getByText("every finding is in the review's body")).toBeVisible();
  const reviews = await pull.reviews();
  expect(reviews).toMatchObject([{ event: "REQUEST_CHANGES", comments: [] }]);
  for (const title of [DOUBLE_CHARGE, REFUND, NO_TEST, NAMING]) expect(reviews[0]?.body).toContain(`· ${title}`);

  const blocker = page.getByRole("article", { name: DOUBLE_CHARGE });
  const toggle = blocker.getByRole("button", { name: DOUBLE_CHARGE });
  if ((await toggle.getAttribute("aria-expanded")) === "false") await toggle.click();
  await blocker.getByRole("button", { name: "Resolve" }).click();
  await expect(await openPreview(page, "Publish update")).toContainText("Withdraws our earlier change request");
  await sendButton(page).click();
  await expect.poll(() => pull.reviews()).toMatchObject([{ state: "DISMISSED" }, { state: "COMMENTED", comments: [] }]);
});
