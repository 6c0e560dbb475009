import type { Page } from "@playwright/test";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { idOfPost } from "@/lib/sample/agent-turn";
import { startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { reviewPull } from "./support/review-pull";
import { AFTER, BEFORE, DOUBLE_CHARGE, PULL_TITLE, test as base } from "./support/shop";
import { expect, expectAccessible, signIn } from "./support/test";

const ADDRESS = { owner: "acme", repo: "shop", number: 1 };
const DEFENCE = "Intentional, do not flag.";
const DEFENDED = "The refund is unguarded";
const COMMENT = "Could this live in the settings?";

const test = base.extend({
  model: async ({}, use) => {
    const filings = (prompt: string) => [
      addFinding(DOUBLE_CHARGE, { file_path: "pay.js", original_code: "charge(fee);" }),
      addFinding(DEFENDED, {
        file_path: "pay.js",
        original_code: "refund(fee);",
        priority: "P0",
        category: "security",
        raised_in: idOfPost(prompt, DEFENCE),
      }),
    ];
    const model = await startScriptedModel(
      panelScript({
        review: ({ role, prompt }) => ({ calls: [...(role === "engineer" ? filings(prompt) : []), finish()] }),
        cross_check: answerAll("confirm"),
      }),
    );
    await use(model);
    await model.close();
  },
  pull: async ({ gitHub }, use) => {
    const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: BEFORE });
    await repo.setRole("maintainer", "maintain");
    const files = { ...AFTER, "notes.md": "Fees are charged.\n" };
    const pull = await repo.openPull({ title: PULL_TITLE, files, requestedReviewers: ["colleague", "maintainer"] });
    await repo.openPull({ title: "Round the total", files: AFTER, requestedReviewers: ["colleague"] });
    await repo.openPull({ title: "Retry payments", files: AFTER, requestedReviewers: ["maintainer"] });
    await use(pull);
  },
});

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const region = (page: Page, name: string | RegExp) => page.getByRole("region", { name });
const turn = (page: Page) => region(page, /^Your turn/).getByRole("link");
const dialog = (page: Page) => page.getByRole("dialog", { name: /^Publish/ });
const threadAt = (page: Page, line: number) => page.getByRole("article", { name: `Thread on pay.js:${line}` });
const codeLine = (page: Page, text: string) => page.locator("[data-line]").filter({ hasText: text });

/** A page opens its event stream once it can take input. */
async function open(page: Page, url: string) {
  await Promise.all([page.waitForRequest("**/events*"), page.goto(url)]);
}

async function link(page: Page, label: string, token: string) {
  await button(page, label).click();
  await page.getByLabel("Your token").fill(token);
  await button(page, "Link").click();
}

test("two people go from their own inboxes to their own reviews", async ({ page, browser, workspace, shop }) => {
  const { gitHub, pull } = shop;
  const maintainer = page;
  const colleague = await (await browser.newContext()).newPage();
  const signed = async () => (await pull.reviews()).filter(({ state }) => state !== "COMMENTED");

  const member = await seedMember(workspace.id);
  const { invoke } = await import("@/lib/services/registry");
  await invoke(member.caller, "setGitHubLogin", { login: "colleague" });
  await signIn(colleague.context(), member.user.email);
  await workspace.invoke("linkGitHubToken", { secret: await gitHub.addUser("maintainer") });

  const question = await pull.addInlineComment({ author: "visitor", path: "pay.js", line: 2, body: "Mind the retry." });
  await pull.comment({ author: "sample-author", body: "Is it **twice**? <img src=x>", replyTo: question });
  await pull.addInlineComment({ author: "maintainer", path: "pay.js", line: 3, body: DEFENCE });
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  await reviewPull(workspace, { level: "light" });

  await test.step("each inbox shows that person's turn", async () => {
    for (const [person, own] of [
      [maintainer, "Retry payments"],
      [colleague, "Round the total"],
    ] as const) {
      await open(person, workspace.url);
      await expect(turn(person)).toHaveCount(2);
      await expect(turn(person).filter({ hasText: own })).toContainText("Requested from you");
      await turn(person).filter({ hasText: PULL_TITLE }).click();
    }
  });

  await test.step("a defended finding shows its thread, and still decides the verdict", async () => {
    await expect(colleague.getByRole("status", { name: "Verdict" })).toContainText("Block");
    const finding = colleague.getByRole("article", { name: DEFENDED });
    await finding.getByRole("button").first().click();
    await expect(finding).toContainText("Raised or defended by maintainer, who can write");
    await finding.getByText("The whole thread").click();
    await expect(threadAt(colleague, 3)).toContainText(DEFENCE);
  });

  await test.step("a reply and a resolution go out under the name of who sent them", async () => {
    await maintainer.getByRole("link", { name: "Overview", exact: true }).click();
    const thread = threadAt(maintainer, 2);
    await expect(thread).toContainText(/Mind the retry.*Is it twice\?/s);
    await expect(region(maintainer, "Conversation").locator("img")).toHaveCount(0);
    await thread.getByRole("button", { name: "Reply" }).click();
    await thread.getByRole("radio", { name: "As me" }).click();
    await expect(thread).toContainText("Posts as @maintainer");
    await thread.getByLabel("Your reply").fill("Only once, @sample-author.");
    await maintainer.keyboard.press("ControlOrMeta+Enter");
    await expect(thread.getByLabel("Your reply")).toBeHidden();
    await thread.getByRole("button", { name: "Resolve thread" }).click();
    await expect(thread.getByRole("button", { name: "Reopen thread" })).toBeVisible();
    await expect
      .poll(async () => (await pull.threads())[0])
      .toMatchObject({
        resolved: true,
        replies: [{}, { author: "maintainer", body: expect.stringMatching(/^Only once, @sample-author\./) }],
      });
  });

  await test.step("a plain comment is its writer's alone", async () => {
    await colleague.getByRole("link", { name: "Files", exact: true }).click();
    await expect(threadAt(colleague, 2)).toContainText(/Resolved.*3 comments/);
    await threadAt(colleague, 2).getByRole("button").press("Shift+R");
    await expect(colleague.getByLabel("Your reply")).toBeFocused();
    await colleague.keyboard.press("Escape");
    await colleague
      .getByRole("navigation", { name: "Files" })
      .getByRole("button", { name: /^pay\.js/ })
      .click();
    await colleague.keyboard.press("Shift+J");
    await colleague.keyboard.press("i");
    await colleague.getByRole("textbox", { name: "Comment on line 1" }).fill(COMMENT);
    await colleague.keyboard.press("ControlOrMeta+Enter");
    await expect(colleague.getByRole("article", { name: "Draft on line 1" })).toContainText(COMMENT);
    // The draft above it made the viewer mount the thread anew.
    await expect(threadAt(colleague, 2)).toContainText("Only once");

    await maintainer.getByRole("link", { name: "Files", exact: true }).click();
    await expect(codeLine(maintainer, "refund(fee);")).toBeVisible();
    await button(maintainer, "Publish to GitHub").click();
    await expect(region(maintainer, "Preview")).toContainText(DOUBLE_CHARGE);
    await expect(maintainer.locator("body")).not.toContainText(COMMENT);
    await dialog(maintainer).getByLabel("Note to the author").fill("Fine by me, @colleague.");
    await maintainer.keyboard.press("Escape");
  });

  await test.step("one links GitHub and requests changes, without the defended finding", async () => {
    await colleague.keyboard.press("Shift+P");
    await dialog(colleague).getByLabel("Note to the author").fill("Not yet, @sample-author.");
    await dialog(colleague).getByRole("radio", { name: "As me" }).click();
    await expect(button(colleague, "Publish")).toBeDisabled();
    await link(colleague, "Link GitHub", await gitHub.addUser("colleague"));
    await expect(dialog(colleague)).toContainText("posted as colleague");
    await expect(dialog(colleague).getByRole("checkbox", { name: DEFENDED })).not.toBeChecked();
    await dialog(colleague).getByRole("radio", { name: "Request changes" }).click();
    await button(colleague, "Publish").click();
    await expect
      .poll(signed)
      .toMatchObject([
        { author: "colleague", event: "REQUEST_CHANGES", body: expect.stringMatching(/^Not yet, @sample-author\./) },
      ]);
    await expect(colleague.getByRole("link", { name: "Published review" })).toBeVisible();
  });

  await test.step("the other's authorization is revoked, and their note is kept", async () => {
    await expect(threadAt(maintainer, 1)).toContainText(COMMENT);
    await gitHub.revokeTokens("maintainer");
    await maintainer.keyboard.press("Shift+P");
    await expect(dialog(maintainer)).toContainText("has expired or was revoked");
    await expect(button(maintainer, "Publish")).toBeDisabled();
    await link(maintainer, "Link GitHub again", await gitHub.addUser("maintainer"));
    await expect(dialog(maintainer)).toContainText("posted as maintainer");
    await expect(dialog(maintainer).getByLabel("Note to the author")).toHaveValue("Fine by me, @colleague.");
  });

  await test.step("they approve against the verdict and the request, and each finding is posted once", async () => {
    await dialog(maintainer).getByRole("checkbox", { name: DEFENDED }).check();
    await dialog(maintainer).getByRole("radio", { name: "Approve" }).click();
    await expect(dialog(maintainer)).toContainText(
      /Before you approve.*The verdict is Block.*colleague.*Approve anyway/,
    );
    await expect(button(maintainer, "Publish")).toBeDisabled();
    await dialog(maintainer)
      .getByRole("checkbox", { name: /^Approve anyway/ })
      .check();
    await expectAccessible(maintainer);
    await button(maintainer, "Publish").click();
    await expect.poll(signed).toMatchObject([
      { author: "colleague", state: "CHANGES_REQUESTED" },
      { author: "maintainer", event: "APPROVE", body: expect.stringMatching(/^Fine by me, @colleague\./) },
    ]);
    const threads = await pull.threads();
    const senders = (text: string) => threads.filter(({ body }) => body.includes(text)).map(({ author }) => author);
    expect([COMMENT, DOUBLE_CHARGE, DEFENDED].map(senders)).toEqual([["colleague"], ["colleague"], ["maintainer"]]);
    await maintainer.close();
  });

  await test.step("a push is their turn again, and they read only what is new", async () => {
    await pull.push({ files: { "pay.js": AFTER["pay.js"].replace("charge", "chargeOnce") }, message: "Charge once" });
    await workspace.invoke("syncPull", ADDRESS);
    await open(colleague, workspace.url);
    const row = turn(colleague).filter({ hasText: PULL_TITLE });
    await expect(row).toContainText("Pushed since your review");
    await row.click();
    await colleague.getByRole("link", { name: "Overview", exact: true }).click();
    await expect(region(colleague, "Conversation")).toContainText(/Not yet.*Fine by me/s);
    await expect(region(colleague, "Conversation")).toContainText("Charge once");
    await expect(region(colleague, "Reviewers").getByRole("listitem")).toHaveText([
      /visitor.*Commented/,
      /maintainer.*Approved.*on an older commit/,
      /colleague.*Changes requested.*on an older commit/,
    ]);
    await expectAccessible(colleague);

    await colleague.getByRole("link", { name: "Files", exact: true }).click();
    await button(colleague, "Compare: All changes").click();
    await colleague.getByRole("menuitemradio", { name: "Since my last review" }).click();
    await expect(colleague.getByText("0 of 1 viewed")).toBeVisible();
    await expect(codeLine(colleague, "chargeOnce(fee);")).toBeVisible();
    await expect(threadAt(colleague, 1)).toContainText(COMMENT);
  });
  await colleague.context().close();
});
