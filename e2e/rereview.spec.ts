import type { Page } from "@playwright/test";
import type { AgentTurn } from "@/lib/sample/agent-turn";
import type { StandInPull, StandInRepository } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { openReviewed, reviewPull } from "./support/review-pull";
import { test as base, expect, expectAccessible } from "./support/test";

const TWICE = "The fee is charged twice";
const REFUND = "The refund is never checked";
const LOGGING = "Logs to the console";
const ROUNDING = "The fee is not rounded";

const BUG = "charge(customer, fee * 2);";
const FIX = "charge(customer, fee);";
const filler = (name: string) => Array.from({ length: 12 }, (_, line) => `${name}(${line});\n`).join("");
const pay = (charge: string, top = "") =>
  `${top}${filler("a")}${charge}\n${filler("b")}refund(customer, amount);\n${filler("c")}console.log(receipt);\n`;

const PAY = "billing/pay.js";
const onRefund = (title: string, file_path = PAY) =>
  addFinding(title, { file_path, original_code: "refund(customer, amount);" });
const onLogging = (title: string, file_path = PAY, fields = {}) =>
  addFinding(title, { file_path, original_code: "console.log(receipt);", ...fields });

interface Scene {
  repo: StandInRepository;
  pull: StandInPull;
  /** What the engineer files from now on. */
  panel: { files: ReturnType<typeof addFinding>[] };
  modelRequests: () => number;
}

/** The fixed charge is closed, and anything else is still there. */
function recheck({ turn, findings, prompt }: AgentTurn) {
  const path = prompt.includes("billing/checkout.js") ? "billing/checkout.js" : PAY;
  const reports = findings.map(({ id, title }) => ({
    name: "report_check",
    arguments:
      title === TWICE
        ? { node_id: id, status: "closed", summary: "The fee is charged once now.", evidence: [{ path, quote: FIX }] }
        : {
            node_id: id,
            status: "next_run",
            summary: "Nothing checks it yet.",
            evidence: [{ path, quote: "refund(customer, amount);" }],
          },
  }));
  return turn === 1 ? { calls: [...reports, finish()] } : undefined;
}

const test = base.extend<{ scene: Scene }>({
  scene: async ({ workspace }, use) => {
    const panel = {
      files: [
        addFinding(TWICE, { file_path: PAY, original_code: BUG, priority: "P0" }),
        onRefund(REFUND),
        onLogging(LOGGING),
      ],
    };
    const model = await startScriptedModel(
      panelScript({
        review: ({ role }) => (role === "engineer" ? { calls: [...panel.files, finish()] } : undefined),
        recheck,
      }),
    );
    const gitHub = await startTemporaryStandIn();
    const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: { "main.js": filler("main") } });
    const pull = await repo.openPull({ title: "Charge the fee", files: { [PAY]: pay(BUG) } });
    const secret = await gitHub.addUser("reviewer");
    await workspace.invoke("saveGitHubConnection", { address: gitHub.apiUrl, kind: "token", secret });
    await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
    await workspace.invoke("updatePolicy", { level: "light" });
    await workspace.invoke("addToInbox", { reference: "acme/shop" });
    await use({ repo, pull, panel, modelRequests: () => model.requests.length });
    await Promise.all([gitHub.close(), model.close()]);
  },
});

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const finding = (page: Page, title: string) => page.getByRole("article", { name: title });
const open = (page: Page, title: string) => finding(page, title).getByRole("button").first().click();
const summary = (page: Page) => page.getByRole("region", { name: "Summary" });
const dismissalBar = (page: Page) => page.getByRole("region", { name: "Just dismissed" });

async function dismiss(page: Page, title: string) {
  await open(page, title);
  await expect(finding(page, title)).toHaveAttribute("aria-current", "true");
  await page.keyboard.press("d");
  await expect(dismissalBar(page)).toContainText(title);
}

async function publish(page: Page) {
  await button(page, "Publish to GitHub").click();
  await page.getByRole("dialog").getByRole("button", { name: "Publish", exact: true }).click();
  await expect(page.getByRole("link", { name: "Published review" })).toBeVisible();
  await expect(button(page, "Publishing…")).toBeHidden();
}

test("five pushes repeat no comment and lose no dismissal", async ({ page, workspace, scene }) => {
  test.slow();
  const { repo, pull, panel, modelRequests } = scene;
  const address = { owner: "acme", repo: "shop", number: 1 };
  const synced = () => workspace.invoke("syncPull", address);
  const stored = async () => (await workspace.invoke("getReview", address))?.ledger.filings ?? [];

  /** The first two rounds go through the page. These repeat its clicks, so they call what it calls. */
  async function reviewAndPublish(reading: string) {
    await synced();
    const passId = await reviewPull(workspace);
    expect((await workspace.invoke("getReview", address))?.reading).toContain(reading);
    const { fingerprint } = await workspace.invoke("previewPublication", { passId });
    await workspace.invoke("publishReview", { passId, fingerprint });
    await expect
      .poll(async () => (await workspace.invoke("getPull", address)).pass?.status, { intervals: [300] })
      .toBe("completed");
  }

  async function checkPublished(reviewCount: number) {
    const reviews = await pull.reviews();
    expect(reviews).toHaveLength(reviewCount);
    const threads = reviews
      .flatMap(({ comments }) => comments)
      .map(({ body }) => [TWICE, REFUND, ROUNDING].find((title) => body.includes(title)));
    expect(threads).toEqual(reviewCount === 1 ? [TWICE, REFUND] : [TWICE, REFUND, ROUNDING]);
    expect(JSON.stringify(reviews)).not.toMatch(/console|返金/);
    expect((await stored()).map(({ title, state, dismissReason }) => [title, state, dismissReason]).slice(2)).toEqual([
      [LOGGING, "dismissed", "intended"],
      ...(reviewCount === 1 ? [] : [[ROUNDING, "open", undefined]]),
    ]);
  }

  await test.step("dismiss one with a reason, and publish", async () => {
    await openReviewed(page, workspace);
    await dismiss(page, LOGGING);
    await button(page, "Intended").click();
    await expect.poll(async () => (await stored()).at(-1)?.dismissReason).toBe("intended");
    await publish(page);
    await checkPublished(1);
  });

  await test.step("a fix, reviewed from the inbox", async () => {
    const head = await pull.push({ files: { [PAY]: pay(FIX) } });
    panel.files = [
      addFinding(ROUNDING, {
        file_path: PAY,
        original_code: FIX,
        priority: "P2",
        kind: "suggestion",
        category: "data_integrity",
        earlier_finding: "none",
      }),
    ];
    await synced();
    await page.goto(workspace.url);
    await expect(
      page.getByRole("region", { name: "Your turn" }).getByRole("button", { name: "Review everything" }),
    ).toBeVisible();
    await expectAccessible(page);
    await button(page, "Review changes").click();
    await expect(summary(page)).toContainText("1 line in 1 file since pass 1");
    await expect(page.getByRole("radiogroup", { name: "Since earlier passes" })).toContainText(
      /New 1\s*Still open 1\s*Fixed 1/,
    );
    await publish(page);
    await checkPublished(2);

    await open(page, REFUND);
    await expect(finding(page, REFUND)).toContainText(/Still open[^]*Still there[^]*Nothing checks it yet/);
    await page.getByRole("radio", { name: "Fixed 1" }).click();
    await expect(page).toHaveURL(/progress=fixed/);
    await expect(page.getByRole("article")).toHaveCount(1);
    await open(page, TWICE);
    const check = page.getByRole("region", { name: "Fix check" });
    await expect(check).toContainText(`checked by reading at ${head.slice(0, 7)}`);
    await expect(check).toContainText(FIX);
    await expectAccessible(page);
    await page.getByRole("radio", { name: "All" }).click();
    await expect(page).not.toHaveURL(/progress/);
  });

  await test.step("lines move, and the model rewords its findings", async () => {
    await pull.push({ files: { [PAY]: pay(FIX, "one();\ntwo();\nthree();\n") } });
    await synced();
    await expect(summary(page)).toContainText("This review is stale");
    await expect(button(page, "Review changes")).toBeVisible();
    await page.goto("about:blank");
    panel.files = [onRefund("返金が検証されていない"), onLogging("Writes the receipt to the console")];
    await reviewAndPublish("3 lines in 1 file since pass 2");
    await checkPublished(3);
  });

  await test.step("a rename", async () => {
    await pull.push({ files: { [PAY]: null, "billing/checkout.js": pay(FIX, "one();\ntwo();\nthree();\n") } });
    panel.files = [
      onRefund("返金に確認がない", "billing/checkout.js"),
      onLogging("Stray console output", "billing/checkout.js"),
    ];
    await reviewAndPublish("1 file renamed since pass 3");
    await checkPublished(4);
  });

  for (const [index, how] of (["rebase", "mergeBaseIn"] as const).entries()) {
    await test.step(`${how} asks no model`, async () => {
      const before = modelRequests();
      await repo.commit({ files: { "main.js": `${how}();\n` } });
      await pull[how]();
      await reviewAndPublish("nothing new to read, no model was asked");
      await checkPublished(5 + index);
      expect(modelRequests()).toBe(before);
    });
  }

  await test.step("the fixed thread got one reply, and was resolved", async () => {
    const untouched = { resolved: false, replies: [] };
    expect(await pull.threads()).toMatchObject([
      { resolved: true, replies: [{ body: expect.stringContaining("The fee is charged once now.") }] },
      untouched,
      untouched,
    ]);
  });

  await test.step("the first pass is readable as it stood", async () => {
    await page.goto(`${workspace.url}/pr/acme/shop/1/review`);
    await expect(finding(page, REFUND)).toContainText("checkout.js:29");
    await page.getByLabel("Pass", { exact: true }).selectOption("1");
    await expect(page.getByRole("main")).toContainText(/This is pass 1 as it stood[^]*Block/);
    await open(page, TWICE);
    await expect(finding(page, TWICE)).toContainText(BUG);
    await page.keyboard.press("d");
    await expect(page.getByRole("button", { name: /^(Dismiss|Publish|Review )/ })).toHaveCount(0);

    await page.getByRole("list", { name: "Agents" }).getByRole("button", { name: "engineer" }).click();
    await expect(page.getByRole("dialog")).toContainText("add_review_node");
    await page.keyboard.press("Escape");
    await finding(page, TWICE).getByRole("link", { name: PAY }).click();
    await expect(page).toHaveURL(/files\?pass=1/);
    await expect(page.getByText(BUG).first()).toBeVisible();
    await button(page, "Go to the latest pass").click();
    await expect(page.getByText("billing/checkout.js").filter({ visible: true }).first()).toBeVisible();
  });
});

test("a new pass waits for an open form, and typing never becomes triage", async ({ page, workspace, scene: _ }) => {
  await openReviewed(page, workspace);
  await open(page, TWICE);
  await page.keyboard.press("e");
  await page.getByLabel("Title").fill("Half a thought");
  const told = page.waitForResponse(
    async (response) => response.url().endsWith("/queries") && (await response.text()).includes('"number":2'),
  );
  await reviewPull(workspace);
  await told;
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByText("A newer review has replaced this one")).toBeVisible();
  await expect(page.getByLabel("Title")).toHaveValue("Half a thought");
  await button(page, "Cancel").click();
  await expect(page.getByLabel("Pass", { exact: true })).toHaveValue("2");
  await expect(button(page, "Publish to GitHub")).toBeVisible();

  await button(page, "Ask about it").click();
  const question = page.getByRole("textbox", { name: "Ask about this finding" });
  await question.fill("Why is it charge");
  await reviewPull(workspace);
  await expect(question).toBeHidden();
  await expect(finding(page, TWICE).getByRole("button").first()).toBeFocused();
  await page.keyboard.type("d twice?");
  await expect(page.getByText("The field that you were typing in has closed")).toBeVisible();
  await expect(finding(page, TWICE)).toHaveAttribute("aria-current", "true");
  await page.keyboard.press("Escape");
  await page.keyboard.press("d");
  await expect(dismissalBar(page)).toContainText(TWICE);
});

test("a dismissal becomes a rule that folds a later finding", async ({ page, workspace, scene: { repo, panel } }) => {
  test.slow();
  const RULE = "Billing logs receipts on purpose.";
  const rules = () => workspace.invoke("listLearnedRules", {});
  const dialog = page.getByRole("dialog");

  async function remember() {
    await button(page, "Remember this").click();
    await expect(dialog).toContainText("never folds a P0 or a security finding");
    await expect(dialog.getByLabel("Rule", { exact: true })).toHaveValue(new RegExp(LOGGING));
    await expect(dialog.getByLabel("Paths")).toHaveValue("/billing/");
    await dialog.getByLabel("Rule", { exact: true }).fill(RULE);
    await dialog.getByRole("button", { name: "Save rule" }).click();
    await expect(dismissalBar(page)).toContainText("Remembered");
  }

  await test.step("undoing the dismissal takes its rule back", async () => {
    await openReviewed(page, workspace);
    await dismiss(page, LOGGING);
    await page.keyboard.press("w");
    await page.keyboard.press("Enter");
    await expect(button(page, "Wrong")).toHaveAttribute("aria-pressed", "true");
    await expectAccessible(page);
    await remember();
    await page.keyboard.press("z");
    await expect(page.getByText("The rule learned from it was deleted")).toBeVisible();
    expect(await rules()).toEqual([]);
    await expect(finding(page, LOGGING)).toHaveAttribute("aria-current", "true");
    await page.keyboard.press("d");
    await remember();
  });

  await test.step("the next pull request's finding is folded, and says by what", async () => {
    const [{ id: learned_rule }] = await rules();
    panel.files = [onLogging("Prints the receipt", "billing/tax.js", { learned_rule })];
    const { url } = await repo.openPull({ title: "Add tax", files: { "billing/tax.js": "console.log(receipt);\n" } });
    await workspace.invoke("addToInbox", { reference: url });
    await openReviewed(page, workspace, { number: 2 });
    await button(page, "More findings 1 1 decides the verdict").click();
    await open(page, "Prints the receipt");
    await expect(finding(page, "Prints the receipt")).toContainText(`Folded by a learned rule: ${RULE}`);
    await expect(finding(page, "Prints the receipt")).toContainText("still counts in the verdict");
    await page.getByRole("link", { name: "learned rule" }).click();
  });

  await test.step("Settings lists, edits and deletes it", async () => {
    const card = page.getByRole("region", { name: "Learned rules" });
    await expect(card).toContainText("acme/shop · /billing/ · applied to 1 finding");
    await expect(card.getByRole("link", { name: `#1 ${LOGGING}` })).toHaveAttribute(
      "href",
      /shop\/1\/review\?finding=/,
    );
    await expectAccessible(page);
    await button(page, "Edit rule").click();
    await expectAccessible(page);
    await dialog.getByLabel("Paths").fill("/");
    await dialog.getByRole("button", { name: "Save rule" }).click();
    await expect(dialog.getByRole("alert")).toContainText("leave the paths empty");
    await dialog.getByLabel("Paths").fill("");
    await dialog.getByRole("button", { name: "Save rule" }).click();
    await expect(card).toContainText("every file");
    await button(page, "Delete rule").click();
    await dialog.getByRole("button", { name: "Delete rule" }).click();
    await expect(card).toContainText("None yet");
  });
});
