import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { localUrl } from "@/lib/config/addresses";
import { packagePath } from "@/lib/config/package-path";
import { connectOverHttp } from "@/lib/mcp/testing/connect";
import type { StandInPull } from "@/lib/sample/github";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { sampleScript } from "@/lib/sample/sample-script";
import { discountCodes } from "@/lib/sample/shop/discount-codes";
import { LESSON } from "@/lib/sample/shop/evidence";
import { MAIN_BRANCH } from "@/lib/sample/shop/main-branch";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { openReviewed, reviewPull } from "./support/review-pull";
import { test as base } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

const FILES = Object.assign({}, ...discountCodes.commits.map(({ files }) => files));
const NEGATIVE = "A fixed discount can make the total negative";

// The sample's code and script, on a stand-in that the test can push to.
const test = base.extend<{ sample: StandInPull; provider: { hangs: boolean } }>({
  provider: ({}, use) => use({ hangs: false }),
  sample: async ({ workspace: { invoke }, gitHub, provider }, use) => {
    const script = sampleScript(0);
    const model = await startScriptedModel((...request) =>
      provider.hangs ? new Promise(() => {}) : script(...request),
    );
    const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: MAIN_BRANCH });
    const pull = await repo.openPull({ title: discountCodes.title, body: discountCodes.body, files: FILES });
    await invoke("saveGitHubConnection", {
      address: gitHub.apiUrl,
      kind: "token",
      secret: await gitHub.addUser("reviewer"),
    });
    await invoke("saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
    await invoke("addToInbox", { reference: "acme/shop" });
    await use(pull);
    await model.close();
  },
});

async function replayCommand(json: string, token: string) {
  const file = test.info().outputPath("case.json");
  writeFileSync(file, json);
  const child = spawn(process.execPath, [packagePath("dist", "node", "cli.js"), "replay", file], {
    env: { CONTROL_CENTER_URL: localUrl(), CONTROL_CENTER_TOKEN: token },
  });
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  return { code, ...JSON.parse(stdout) };
}

test("a bug is proved by its test, which then tells a false fix from a true one", async ({
  page,
  workspace,
  sample,
  provider,
}) => {
  test.skip(!hasSandbox, "It needs the sandbox.");
  test.slow();
  const { invoke } = workspace;
  await openReviewed(page, workspace);
  await page.getByRole("button", { name: `P1 ${NEGATIVE}` }).click();
  await expect(page.getByRole("button", { name: "Resolve" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Prove|Verify fix)/ })).toHaveCount(0);
  await invoke("setSandbox", { repositoryId: (await invoke("listRepositories", {}))[0]!.id, on: true });
  const proof = page.getByRole("region", { name: "Proof" });
  provider.hangs = true;
  await page.getByRole("button", { name: "Prove" }).click();
  await proof.getByRole("button", { name: "Cancel" }).click();
  await expect(proof).toContainText("Cancelled by");
  provider.hangs = false;
  await proof.getByRole("button", { name: "Retry" }).click();
  await expect(proof).toContainText("Reproduced", { timeout: 60_000 });
  await expect(proof.getByRole("listitem")).toHaveText([
    /base: not run/,
    /head: failed for the stated reason/,
    /suggested fix: passed/,
  ]);
  await proof.getByRole("button", { name: /At the head/ }).click();
  await expect(proof).toContainText("the total was -1210");
  await expectAccessible(page);

  const { secret } = await invoke("createApiToken", { name: "Script", scopes: ["review", "triage", "publish"] });
  const { call, client } = await connectOverHttp(localUrl(), secret);
  const { space_id } = await call("get_review", { repo_full_name: "acme/shop", pr_number: 1 });
  await call("publish_review_to_github", { space_id });
  const posted = (await sample.reviews())[0]?.comments.find(({ body }) => body.includes(NEGATIVE));
  expect(posted?.body).toMatch(/<details>[^]*SORRY20[^]*npm test -- test\/negative-total.test.js[^]*<\/details>/);
  const { nodes } = await call("list_review_nodes", { space_id });
  const other = await call("prove_finding", {
    node_id: nodes.find(({ title }: { title: string }) => title.includes("fraction")).id,
  });
  expect(other.proof).toMatchObject({ label: "blocked", test: null });
  await client.close();

  const push = (line: string) =>
    sample.push({
      files: { "src/discounts.js": FILES["src/discounts.js"].replace("return amount - discount.cents;", line) },
    });
  await push("return amount - discount.cents; // Fixed.");
  await page.reload();
  await page.getByRole("button", { name: "Verify fix" }).click();
  await expect(page.getByRole("region", { name: "Fix check" })).toContainText("Still there");
  await proof.getByRole("link", { name: "Case and evidence" }).click();
  await expect(page.getByRole("list", { name: "Evidence files" }).first().getByRole("link")).toHaveCount(6);

  const { frozen } = await invoke("getCase", { caseId: page.url().split("/").at(-1)! });
  const altered = JSON.stringify({ ...frozen, expected_outcome: "It compiles." });
  expect(await replayCommand(altered, secret)).toMatchObject({
    code: 2,
    status: "blocked",
    reason: expect.stringContaining("frozen"),
  });
  await push("return Math.max(0, amount - discount.cents);");
  expect(await replayCommand(`\uFEFF${JSON.stringify(frozen)}\r\n`, secret)).toEqual({
    code: 0,
    version: 1,
    status: "closed",
    summary: expect.any(String),
    evidence_refs: expect.arrayContaining(["reviewer-replay/report.md"]),
  });
  await expect(page.getByRole("region", { name: /^Fix check/ }).first()).toContainText("Fixed");
  await expectAccessible(page);
});

test("a finding that was dismissed as wrong goes through evolution to the arena", async ({
  page,
  workspace,
  sample,
}) => {
  const { invoke } = workspace;
  const passId = await reviewPull(workspace, sample.ref);
  const { filings } = (await invoke("getReview", { owner: "acme", repo: "shop", number: 1 }))!.ledger;
  const [findingId, trueId] = ["now throws", "fraction"].map(
    (words) => filings.find(({ title }) => title.includes(words))!.id,
  ) as [string, string];
  await invoke("triageReview", {
    passId,
    steps: [
      { type: "dismiss", findingId },
      { type: "explain", findingId, reason: "wrong" },
      { type: "confirm", findingId: trueId },
    ],
  });

  await page.goto(`${workspace.url}/pipelines/evolution`);
  await expect(page.getByRole("switch", { name: "Every night" })).not.toBeChecked();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page.getByRole("region", { name: "Replay" })).toContainText("Arena review: required");
  await expect(page.getByRole("region", { name: "Candidate patch" }).getByRole("insertion")).toContainText(LESSON);
  await expect(page.getByRole("list", { name: "Risk reasons" })).toContainText("the prompt of architect");
  await expect(page.getByRole("button", { name: "Adopt" })).toBeDisabled();
  await page.getByRole("button", { name: "Run arena" }).click();
  await expect(page.getByRole("row", { name: /Labelled bugs found/ })).toContainText("100%");
  await page.getByRole("button", { name: "Adopt" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Roll back" }).click();
  await expect(page.getByRole("button", { name: "Adopt" })).toBeEnabled();

  await page.getByRole("link", { name: "Cases" }).click();
  await page.getByRole("link", { name: /claimed that a cart/ }).click();
  await page.getByRole("region", { name: "Frozen" }).getByRole("button", { name: "architect" }).click();
  await page.getByRole("radio", { name: "Working trace" }).click();
  await expect(page.getByRole("dialog")).toContainText("add_review_node");
  await expect(page.getByRole("dialog")).not.toContainText("System prompt");
});
