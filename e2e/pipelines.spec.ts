import type { Page } from "@playwright/test";
import { startScriptedModel } from "@/lib/sample/model/server";
import { pipelineScript, ROUNDING } from "@/lib/sample/testing/pipeline-script";
import { copyPull } from "./support/copy-pull";
import { PULL_TITLE, test as base } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

const test = base.extend<{ pipelines: string }>({
  model: async ({}, use) => {
    const model = await startScriptedModel(pipelineScript());
    await use(model);
    await model.close();
  },
  pipelines: async ({ workspace, shop }, use) => {
    await workspace.invoke("addToInbox", { reference: `acme/${shop.pull.ref.name}` });
    await use(`${workspace.url}/pipelines`);
  },
});

const row = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });
const button = (scope: Page | ReturnType<typeof row>, name: string) => scope.getByRole("button", { name, exact: true });

async function startOnPull(page: Page, says: string) {
  await expect(page.getByRole("dialog")).toContainText(says);
  await page.getByRole("combobox", { name: "Pull request" }).selectOption(`acme/shop#1 ${PULL_TITLE}`);
  await button(page, "Start").click();
}

const expectRun = (page: Page, status: string) =>
  expect(page.getByRole("region", { name: "Run", exact: true })).toContainText(status, { timeout: 60_000 });

test("the five built-ins run, and GitHub gets what each promises", async ({
  page,
  pipelines,
  shop: { gitHub, pull },
}) => {
  test.slow();
  const comments = async (of = pull) => (await of.issueComments()).map(({ body }) => body);
  async function open(name: string) {
    await page.getByRole("link", { name: "Pipelines" }).click();
    await button(row(page, name), "Run").click();
  }
  await page.goto(pipelines);

  await open("pr_review");
  await startOnPull(page, "It writes nothing to GitHub");
  await expectRun(page, "Finished");
  expect(await comments()).toEqual([]);

  await open("cross_review");
  await startOnPull(page, "This pipeline writes to GitHub");
  await expectRun(page, "Finished");
  expect(await comments()).toEqual([expect.stringContaining(ROUNDING)]);

  await open("pr_triage");
  await startOnPull(page, "posts a comment");
  await expectRun(page, "Finished");
  await expect(row(page, "Review: docs")).toContainText("Skipped");
  await expectAccessible(page);
  expect((await comments())[1]).toContain("Triage: security");

  await open("pre_merge_gate");
  await startOnPull(page, "posts a comment");
  await expectRun(page, "Waits for a person");
  expect(await comments()).toHaveLength(2);
  const commit = (await pull.headSha()).slice(0, 7);
  await button(page, `Approve ${commit}`).click();
  await expectRun(page, "Finished");
  expect((await comments())[2]).toContain(`approved ${commit}`);
  expect(await pull.reviews()).toEqual([]);

  const repo = gitHub.repository(pull.ref);
  const issue = await repo.openIssue({ title: "The fee is too low", body: "Make it 2." });
  await open("ticket_to_pr");
  await page.getByRole("combobox", { name: "Repository" }).selectOption("acme/shop");
  await page.getByRole("radio", { name: "GitHub issue" }).click();
  await page.getByRole("spinbutton").fill(String(issue));
  await expect(page.getByRole("dialog")).toContainText("pushes a new branch");
  await button(page, "Start").click();
  await expectRun(page, "Finished");
  const pulls = `${gitHub.apiUrl}/repos/acme/shop/pulls/${issue + 1}`;
  expect(await (await fetch(pulls)).json()).toMatchObject({
    draft: true,
    body: expect.stringContaining(`Closes #${issue}`),
    head: { ref: expect.stringMatching(/^control-center\/raise-the-fee/) },
  });
  expect(await (await fetch(`${pulls}/files`)).json()).toMatchObject([
    { filename: "pay.js", patch: expect.stringContaining("+const fee = 2;") },
  ]);
  expect(await comments(repo.pull(issue + 1))).toEqual([expect.stringContaining("Review of this draft")]);
});

test("a copy of pr_review gets a reviewer, and a trigger runs it on a new pull request", async ({
  page,
  pipelines,
  workspace,
  shop,
}) => {
  await page.goto(`${pipelines}/pr_review`);
  await button(page, "Make a copy").click();
  await button(page, "Copy").click();
  await button(page, "Add a step").click();
  await page.getByRole("textbox", { name: "Name" }).fill("money");
  await page.getByRole("textbox", { name: "Prompt" }).fill("Mind the {{currency}}.");
  await button(page, "Add step").click();
  await expect(page.getByRole("dialog")).toContainText('the input "currency", which is missing');
  await page.getByRole("textbox", { name: "Prompt" }).fill("Mind the cents.");
  await button(page, "Add step").click();
  await expect(page.getByRole("figure", { name: "Graph" })).toContainText("money");

  await page.getByRole("radio", { name: "YAML" }).click();
  const editor = page.getByRole("textbox", { name: "YAML" });
  const yaml = await editor.inputValue();
  await editor.fill(yaml.replace("- open", "- finalize"));
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/line \d+: Step "fan_out" is in a cycle/);
  await editor.fill(yaml);
  await button(page, "Save as version 2").click();

  await button(page, "Add trigger").click();
  await button(page.getByRole("dialog"), "Add trigger").click();
  await expect(page.getByRole("list", { name: "Triggers" })).toContainText("A pull request is opened");
  await expectAccessible(page);
  await shop.gitHub
    .repository(shop.pull.ref)
    .openPull({ title: "Charge at once", files: { "pay.js": "const fee = 1;\ncharge(fee);\n" } });
  await workspace.invoke("refreshInbox", {});
  await page.getByRole("link", { name: /Charge at once.*trigger: opened/ }).click();
  await expectRun(page, "Finished");
  await button(row(page, "Review: security"), "finished security").click();
  await expect(page.getByRole("dialog")).toContainText("add_review_node");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: /Charge at once/ }).click();
  await expect(page.getByText(ROUNDING).first()).toBeVisible();
});

test("the run dialog says when its list is cut, and a search reaches the rest", async ({
  page,
  pipelines,
  workspace,
  gitHub,
}) => {
  const id = await copyPull(workspace.id, gitHub, 100);
  await page.goto(pipelines);
  await button(row(page, "pr_review"), "Run").click();
  const select = page.getByRole("combobox", { name: "Pull request" });
  await expect(select).toHaveAccessibleDescription("100 of 101 are listed. Search to find the others.");

  const search = page.getByRole("searchbox", { name: "Search" });
  await search.fill("#1");
  await select.selectOption(`acme/shop#1 ${PULL_TITLE}`);
  await search.fill("nothing like it");
  await search.press("Enter");
  await expect(select).toHaveAccessibleDescription("No open pull request matches.");
  await expect(select).toHaveValue(id);
  await expectAccessible(page);
});
