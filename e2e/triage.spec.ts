import type { Page } from "@playwright/test";
import { db } from "@/lib/db/client";
import type { NewPull, StandInPull } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import type { Script } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { WRONG_KEY, addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { openReviewed, reviewPull } from "./support/review-pull";
import { test as base, expect, expectAccessible } from "./support/test";

const FILES = {
  "pay.js": "const fee = 1;\ncharge(fee);\nrefund(fee);\naudit(fee);\nnotify(fee);\n",
  "yarn.lock": "left-pad: 1\n",
};
const on = (original_code: string, fields: object = {}) => ({ file_path: "pay.js", original_code, ...fields });

const FILED: Record<string, ReturnType<typeof addFinding>[]> = {
  engineer: [
    addFinding("Charged twice", on("charge(fee);", { priority: "P0", suggested_code: "chargeOnce(fee);" })),
    addFinding("Why notify here?", on("notify(fee);", { priority: "P3", kind: "question" })),
  ],
  qa: [addFinding("Refund is unguarded", on("refund(fee);"))],
  architect: [addFinding("Old helper is now dead", { priority: "P2", file_path: "old.js", original_code: "help();" })],
};

/** Blocks on a confirmed P0, with a disputed P1, a P2 outside the diff and one question. */
const PANEL = panelScript({
  review: ({ role }) => ({ calls: [...(FILED[role] ?? []), finish()] }),
  cross_check: ({ findings }) => ({
    calls: [
      ...findings.map(({ id, title }) => ({
        name: title.startsWith("Refund") ? "dispute_review_node" : "confirm_review_node",
        arguments: { node_id: id, reason: `I looked into: ${title}` },
      })),
      finish(),
    ],
  }),
});

interface OpenPull {
  url: string;
  onGitHub: StandInPull;
}

const test = base.extend<{ openPull(script: Script, details?: Partial<NewPull>): Promise<OpenPull> }>({
  openPull: async ({ workspace }, use) => {
    const standIn = await startTemporaryStandIn();
    const servers: { close(): Promise<void> }[] = [standIn];
    await use(async (script, details) => {
      const model = await startScriptedModel(script);
      servers.push(model);
      const files = { "pay.js": "const fee = 1;\n", "old.js": "help();\n" };
      const repo = await standIn.createRepository({ owner: "acme", name: "shop", files });
      const onGitHub = await repo.openPull({ title: "Charge the fee", files: FILES, ...details });
      const secret = await standIn.addUser("reviewer");
      await workspace.invoke("saveGitHubConnection", { address: standIn.apiUrl, kind: "token", secret });
      await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
      await workspace.invoke("addToInbox", { reference: "acme/shop" });
      return { url: `${workspace.url}/pr/acme/shop/1`, onGitHub };
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});

const verdict = (page: Page) => page.getByRole("status", { name: "Verdict" });
const finding = (page: Page, title: string) => page.getByRole("article", { name: title });
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

test("findings are filtered, ruled on and triaged by key, the verdict follows, and every step can be undone", async ({
  page,
  openPull,
  workspace,
}) => {
  await openPull(PANEL);
  const { passId } = await openReviewed(page, workspace);
  await expect(verdict(page)).toContainText("Block");

  await test.step("filters and the selected finding live in the URL", async () => {
    await expect(finding(page, "Why notify here?")).toBeHidden();
    await page.getByLabel("Kind").selectOption("question");
    await expect(page.getByRole("article")).toHaveText([/Why notify here/]);
    await finding(page, "Why notify here?").getByRole("button").click();
    await expect(page).toHaveURL(/kind=question&finding=/);
    await page.reload();
    await expect(page.getByRole("article")).toHaveText([/About: Why notify here/]);

    await button(page, "Dismiss").click();
    await expect(page.getByText("No finding matches these filters.")).toBeVisible();
    await page.getByRole("switch", { name: "Show dismissed (1)" }).click();
    await expect(page).toHaveURL(/dismissed=true/);
    await expect(finding(page, "Why notify here?")).toContainText("Dismissed");

    await button(page, "1 finding decides the verdict").click();
    await page.getByRole("group", { name: "Reasons" }).getByRole("button", { name: "Charged twice" }).click();
    await expect(finding(page, "Charged twice")).toContainText("Suggested change");
  });

  await test.step("a ruling holds until its finding is reopened", async () => {
    await page.goto(page.url().split("?")[0]);
    const panel = page.getByRole("region", { name: "Disagreements" });
    const unfold = () => panel.getByRole("button", { name: "Refuted by a peer" }).click();
    await unfold();
    await expect(panel).toContainText("I looked into: Refund is unguarded");
    await panel.getByRole("button", { name: /Side with (?!qa)/ }).click();
    await expect(finding(page, "Refund is unguarded")).toBeHidden();

    await button(page, "1 settled disagreement").click();
    await panel.getByRole("button", { name: "Refund is unguarded", exact: true }).click();
    await page.keyboard.press("u");
    await expect(panel).toContainText("1 disagreement to settle");
    await unfold();
    await button(page, "Let both stand").click();
    await button(page, "1 settled disagreement").click();
    await expect(panel).toContainText("let both stand");
    await button(page, "Take back ruling").click();
    await expect(panel).toContainText("1 disagreement to settle");
  });

  // The ruling left the refuted finding selected, under More findings.
  await page.keyboard.press("k");
  await page.keyboard.press("k");
  const worst = finding(page, "Charged twice");
  await expect(worst.getByRole("button").first()).toBeFocused();
  await expect(worst.getByRole("deletion")).toContainText("charge(fee);");
  await expect(worst.getByRole("insertion")).toContainText("chargeOnce(fee);");
  await expect(worst).toContainText("I looked into: Charged twice");
  await expectAccessible(page);

  // With the server held back, all that follows can only come from the page itself.
  const held = gate();
  await page.route("**/review*", (route) => held.opened.then(() => route.continue()));
  await page.keyboard.press("d");
  await expect(worst).toBeHidden();
  await expect(verdict(page)).toContainText("Hold");
  await expect(finding(page, "Old helper is now dead").getByRole("button").first()).toBeFocused();
  await page.keyboard.press("j");
  await page.keyboard.press("r");
  await expect(verdict(page)).toContainText("Ship");
  held.open();
  const stored = async () =>
    (await workspace.invoke("getPull", { owner: "acme", repo: "shop", number: 1 })).pass?.verdict?.outcome;
  await expect.poll(stored).toBe("ship");

  await page.keyboard.press("z");
  await expect(verdict(page)).toContainText("Hold");
  await page.keyboard.press("c");
  await expect(finding(page, "Refund is unguarded")).toContainText("You confirmed");
  await button(page, "Undo").click();
  await expect(finding(page, "Refund is unguarded")).toContainText("Disputed by");
  await page.keyboard.press("z");
  await expect(verdict(page)).toContainText("Block");

  await page.keyboard.press("e");
  await page.getByLabel("Title").fill("Charged twice on retry");
  await page.getByLabel("Priority").selectOption("P1");
  await expectAccessible(page);
  await expect.poll(stored).toBe("block");
  const where = { title: "Charged twice", author: { workspaceId: workspace.id } };
  const { id: findingId } = await db().filing.findFirstOrThrow({ where });
  await workspace.invoke("triageReview", { passId, steps: [{ type: "edit", findingId, edit: { body: "Meanwhile" } }] });
  await expect(page.locator("article[aria-current]")).toContainText("Meanwhile");
  await page.getByRole("checkbox", { name: "Suggest a change" }).press("ControlOrMeta+Enter");
  await expect(finding(page, "Charged twice on retry")).toContainText(/Meanwhile[^]*Edited/);
  // Steps are sent in turn, and some before the edit leave a Hold too.
  await expect.poll(() => db().event.count({ where: { workspaceId: workspace.id, type: "finding.edited" } })).toBe(2);
  await expect.poll(stored).toBe("hold");

  await test.step("a step that does not reach the server is taken back", async () => {
    await page.route("**/*", (route) => route.abort());
    await page.keyboard.press("d");
    await expect(page.getByText("Control Center did not answer").first()).toBeVisible();
    await expect(finding(page, "Charged twice on retry")).toBeVisible();
    await expect(verdict(page)).toContainText("Hold");
  });
});

test("a link to a finding far down a long list shows it among its neighbours", async ({
  page,
  openPull,
  workspace,
}) => {
  const calls = Array.from({ length: 60 }, (_, index) => addFinding(`Defect${100 + index}`, { priority: "P3" }));
  const pull = await openPull(
    panelScript({ review: ({ role }) => (role === "engineer" ? { calls: [...calls, finish()] } : undefined) }),
  );
  await reviewPull(workspace, { level: "light" });
  const filings = (await workspace.invoke("getReview", { owner: "acme", repo: "shop", number: 1 }))?.ledger.filings;
  await page.goto(`${pull.url}/review?finding=${filings?.find(({ title }) => title === "Defect159")?.id}`);
  await expect(finding(page, "Defect159")).toBeInViewport();
  await expect(finding(page, "Defect158")).toBeInViewport();
  await expect(finding(page, "Defect100")).toHaveCount(0);

  // As when a jury's card loads late.
  await expect(finding(page, "Defect159").getByRole("button").first()).toBeFocused();
  await page.getByRole("region", { name: "Summary" }).evaluate(({ style }) => (style.height = "2000px"));
  await expect(finding(page, "Defect159")).toBeInViewport();
});

test("Files shows findings at their lines and takes one's own, by mouse or by key", async ({
  page,
  openPull,
  baseURL,
  workspace,
}) => {
  const hosts = new Set<string>();
  page.on("request", (request) => hosts.add(new URL(request.url()).origin));
  await openPull(PANEL);
  await openReviewed(page, workspace);
  await page.keyboard.press("j");
  await page.keyboard.press("c");
  await button(page, "Undo").hover();
  const held = gate();
  await page.route("**/files*", (route) => held.opened.then(() => route.continue()));
  await page.keyboard.press("3");
  await page.keyboard.press("j");
  held.open();
  await expect(page.getByRole("navigation", { name: "Files" })).toContainText("Skipped: lock file");
  await expect(button(page, "Undo")).toBeHidden();
  await expect(finding(page, "Old helper is now dead")).toBeVisible();
  await button(page, "Load the diff").click();
  await expect(page.getByText("left-pad: 1")).toBeVisible();

  await page.keyboard.press("j");
  await expect(finding(page, "Charged twice")).toContainText("Suggested change");
  await expectAccessible(page);
  await page.keyboard.press("d");
  await expect(verdict(page)).toContainText("Hold");
  await expect(finding(page, "Refund is unguarded").getByRole("button").first()).toBeFocused();

  await page.locator('[data-column-number="4"]').click();
  await page.keyboard.press("a");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("audit(fee);");
  await dialog.getByLabel("Title").fill("Audit leaks the fee");
  await dialog.getByLabel("Priority").selectOption("P0");
  await dialog.getByLabel("To line").fill("40");
  await dialog.getByRole("button", { name: "Add finding" }).click();
  await expect(page.getByText("has only 5 lines")).toBeVisible();
  await dialog.getByLabel("To line").fill("4");
  await dialog.getByRole("button", { name: "Add finding" }).click();
  await expect(finding(page, "Audit leaks the fee")).toContainText("pay.js:4");
  await expect(verdict(page)).toContainText("Block");
  await expect(button(page, "Confirm")).toBeHidden();
  await page.keyboard.press("z");
  await expect(finding(page, "Audit leaks the fee")).toBeHidden();

  for (const key of ["v", "]", "[", "n", "a"]) await page.keyboard.press(key);
  await page.keyboard.type("The whole block is untested");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(finding(page, "The whole block is untested")).toContainText("pay.js:2–5");
  await expect(page.getByRole("radio", { name: "Split" })).toBeChecked();
  expect([...hosts]).toEqual([baseURL]);
});

test("a failed reviewer leaves a Hold with its cause and trace, and its retry can be watched, cancelled and resumed", async ({
  page,
  openPull,
}) => {
  const held = gate();
  let broken = true;
  const { url, onGitHub } = await openPull(
    panelScript({
      async review({ role, turn }) {
        if (role !== "qa") return undefined;
        if (broken) return WRONG_KEY;
        if (turn === 1) return { calls: FILED.qa };
        await held.opened;
      },
    }),
  );
  const askAi = async () => {
    await button(page, "More actions").click();
    await page.getByRole("menuitem", { name: "Ask AI" }).click();
  };
  await page.goto(url);
  await expect(page.getByRole("region", { name: "Commits" })).toContainText("Charge the fee");
  await askAi();

  await test.step("the failure", async () => {
    await expect(verdict(page)).toContainText("Hold · incomplete");
    await expect(page.getByRole("alert").filter({ hasText: "The qa reviewer did not finish" })).toContainText(/key/i);
    await expect(page.getByRole("group", { name: "Reasons" })).toHaveText(/not read by every reviewer\.$/);
    await expect(page.getByRole("region", { name: "Coverage" })).toContainText("pay.js not read by qa");
    await expect(page.getByText("the change was not read in full")).toBeVisible();

    await page.getByRole("button", { name: /^finished engineer/ }).click();
    const trace = page.getByRole("dialog", { name: "Trace of engineer" });
    await expect(trace).toContainText("Done.");
    await expect(trace).not.toContainText("charge(fee);");
    await trace
      .getByRole("button", { name: /^Prompt/ })
      .first()
      .click();
    await expect(trace).toContainText("charge(fee);");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  });

  await test.step("while it runs it shows its progress, and refuses a second review", async () => {
    broken = false;
    await button(page, "Retry qa").click();
    await expect(finding(page, "Refund is unguarded")).toBeVisible();
    await expect(page.getByRole("list", { name: "Agents" }).getByRole("button", { name: /^running qa/ })).toBeVisible();
    await expect(verdict(page)).toBeHidden();
    await expectAccessible(page);

    await page.getByRole("link", { name: "Overview" }).click();
    await askAi();
    await expect(page.getByText("A review is already running for this pull request")).toBeVisible();
    await button(page, "View").click();
  });

  await test.step("cancelled, and resumed", async () => {
    await button(page, "Cancel").click();
    await expect(page.getByText("The review was cancelled")).toBeVisible();
    await expect(page.getByRole("list", { name: "Steps" }).getByRole("img", { name: "failed" })).toHaveCount(0);
    await expect(verdict(page)).toBeHidden();
    held.open();
    await button(page, "Retry").click();
    await expect(verdict(page)).toContainText(/^Hold\s*1 P1/);
  });

  await test.step("the pull request moves on, and closes", async () => {
    await onGitHub.push({ files: { "more.js": "more();\n" } });
    await page.reload();
    await expect(verdict(page)).toContainText("Stale");
    await onGitHub.close();
    await page.goto(url);
    await expect(page.getByText("Closed", { exact: true })).toBeVisible();
    await button(page, "More actions").click();
    await expect(page.getByRole("menuitem")).toHaveText(["Copy branch name"]);
  });
});

test("markup in a pull request or a finding stays text, and a phone fits every tab", async ({
  page,
  openPull,
  workspace,
}) => {
  const markup = `<img src=x onerror="document.title='ran'">`;
  const body = `${markup} ![pixel](http://127.0.0.1:1/p.png) [link](javascript:document.title='ran') ${"w".repeat(400)}`;
  const script = panelScript({
    review: ({ role }) =>
      role === "engineer"
        ? { calls: [addFinding(markup, { body, file_path: "<b>.js", original_code: markup }), finish()] }
        : undefined,
    consolidate: () => ({ calls: [finish(body)] }),
  });
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "dark" });
  await openPull(script, { title: markup, body, files: { "<b>.js": `${markup}\n` } });
  await openReviewed(page, workspace, { level: "light" });

  for (const tab of ["Review", "Files", "Overview"]) {
    await page.getByRole("navigation", { name: "Pull request" }).getByRole("link", { name: tab }).click();
    await expect(page.getByRole("link", { name: tab, exact: true })).toHaveAttribute("aria-current", "page");
    if (tab !== "Overview") await finding(page, markup).getByRole("button").click();
    await expect(page.getByRole(tab === "Overview" ? "region" : "article").first()).toContainText("[image: pixel]");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
    await expect(page.locator('main img, a[href^="javascript"]')).toHaveCount(0);
    const overflowing = () =>
      [document.documentElement, ...document.querySelectorAll("main .overflow-y-auto")].filter(
        (element) => element.scrollWidth > element.clientWidth,
      ).length;
    expect(await page.evaluate(overflowing)).toBe(0);
    await expectAccessible(page);
  }
  await expect(page).not.toHaveTitle("ran");
});
