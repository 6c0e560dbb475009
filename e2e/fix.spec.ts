import { mkdirSync } from "node:fs";
import type { Locator } from "@playwright/test";
import { signInClient } from "@/bench/web/api-client";
import type { StandInGitHub, StandInPull, StandInRepository } from "@/lib/sample/github";
import { git } from "@/lib/sample/github/git";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { editFile, fixAnswers } from "@/lib/sample/testing/fix-script";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { Cluster } from "./support/cluster";
import { test as base } from "./support/conforming-test";
import { expect, expectAccessible } from "./support/test";

const NEGATIVE = "A large discount makes the total negative";
const BRANCH = "discounts";
const BUG = "return price - discount;";
const FIX = "return Math.max(0, price - discount);";

const total = (line: string) => `export function total(price, discount = 0) {\n  ${line}\n}\n`;
const testFile = (name: string, check: string) => `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../total.js";

test("${name}", () => {
  ${check}
});
`;

/** With no config file, so the test command is inferred. */
const MAIN = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
  "total.js": total("return price;"),
  "test/total.test.js": testFile("the total is the price", "assert.equal(total(5), 5);"),
};
const PROOF = {
  path: "test/negative.test.js",
  content: testFile("the total is never negative", "assert.ok(total(5, 20) >= 0, `the total was ${total(5, 20)}`);"),
  command: "npm test --",
  arguments: ["test/negative.test.js"],
  failure_text: "the total was -15",
};

// It has no answer for a fix check, so only the test can close the finding.
const script = panelScript({
  review: ({ prompt }) =>
    /\d \+ +return price - discount;/.test(prompt)
      ? { calls: [addFinding(NEGATIVE, { file_path: "total.js", original_code: BUG }), finish()] }
      : undefined,
  ...fixAnswers([editFile("total.js", BUG, FIX)], PROOF),
});

interface Scene {
  gitHub: StandInGitHub;
  repo: StandInRepository;
  pull: StandInPull;
  /** Its one worker is this test's to kill. It shares no clone with the web server. */
  cluster: Cluster;
}

const test = base.extend<{ scene: Scene }>({
  scene: async ({ context }, use) => {
    const [gitHub, model] = await Promise.all([startTemporaryStandIn(), startScriptedModel(script)]);
    const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: MAIN });
    const pull = await repo.openPull({ title: "Add discounts", branch: BRANCH, files: { "total.js": total(BUG) } });
    const env = {
      GITHUB_API_URL: gitHub.apiUrl,
      GH_TOKEN: await gitHub.addUser("reviewer"),
      OPENAI_BASE_URL: model.baseUrl,
      OPENAI_MODEL: SCRIPTED_MODEL,
    };
    const cluster = await Cluster.start({ workers: 1, env });
    try {
      const signInLink = () => cluster.web.installation.run(["login-link"], cluster.env).signInLink();
      const app = await signInClient(await signInLink(), "main");
      await context.request.get(await signInLink(), { maxRedirects: 0 });
      await app.command("addToInbox", { reference: pull.url });
      await app.command("updatePolicy", { level: "light", keepThreadsCurrent: true });
      const [{ id: repositoryId }] = await app.query("listRepositories", {});
      await app.command("setSandbox", { repositoryId, on: true });
      await use({ gitHub, repo, pull, cluster });
    } finally {
      gitHub.releaseFaults();
      await cluster.close();
      await Promise.all([gitHub.close(), model.close()]);
    }
  },
});

const button = (within: Pick<Locator, "getByRole">, name: string) => within.getByRole("button", { name, exact: true });

test.skip(!hasSandbox, "It needs the sandbox.");

test("a bug is proved, fixed, committed once through a moved head and a crash, and its thread resolved", async ({
  page,
  scene: { gitHub, repo, pull, cluster },
}) => {
  test.slow();
  const finding = page.getByRole("article", { name: NEGATIVE });
  const dialog = page.getByRole("dialog", { name: "Fix", exact: true });
  const commit = button(dialog, `Commit to ${BRANCH}`);
  const onGitHub = (...args: string[]) => git(repo.gitDir, args);

  async function openFinding() {
    const heading = finding.getByRole("button").first();
    if ((await heading.getAttribute("aria-expanded")) !== "true") await heading.click();
  }

  async function writeFix(headSha: string) {
    await button(page.getByRole("dialog", { name: "Fix findings" }), "Write the fix").click();
    await expect(dialog).toContainText(`For 1 finding at ${headSha.slice(0, 7)}`);
    await expect(dialog.getByRole("status").first()).toContainText("Proven", { timeout: 90_000 });
  }

  await test.step("Ask AI finds it, and the review is published", async () => {
    await page.goto(`${cluster.url}/w/main/pr/acme/shop/1/review`);
    const ask = page.getByRole("button", { name: "Ask AI" }).first();
    // The server's HTML shows it before it listens. React marks an element as it takes it over.
    await expect.poll(() => ask.evaluate((node) => Object.keys(node).join())).toContain("__reactProps");
    await ask.click();
    await button(page, "Publish to GitHub").click();
    await button(page.getByRole("dialog"), "Publish").click();
    await expect(page.getByRole("link", { name: "Published review" })).toBeVisible();
    expect((await pull.reviews())[0]?.comments).toMatchObject([{ body: expect.stringContaining(NEGATIVE) }]);
  });

  await test.step("Prove reproduces it", async () => {
    await openFinding();
    await finding.getByRole("button", { name: "Prove" }).click();
    const proof = page.getByRole("region", { name: "Proof" });
    await expect(proof).toContainText("Reproduced", { timeout: 90_000 });
    await expect(proof.getByRole("listitem")).toHaveText([/base: passed/, /head: failed for the stated reason/]);
  });

  await test.step("Fix shows a proven patch, and sends nothing", async () => {
    await finding.getByRole("button", { name: /^Fix\b/ }).click();
    await writeFix(await pull.headSha());
    await expect(dialog.getByRole("figure").filter({ hasText: FIX })).toBeVisible();
    await expect(dialog.getByRole("figure").filter({ hasText: PROOF.path })).toContainText("never negative");
    await expect(dialog).toContainText("A second agent read the patch and accepts it");
    await expect(commit).toBeEnabled();
    await expectAccessible(page);
    expect([gitHub.requests("gitPush").length, (await pull.reviews()).length]).toEqual([0, 1]);
  });

  const reviewedSha = await pull.headSha();
  const movedSha = await pull.push({ files: { "README.md": "Discounts are in cents.\n" } });

  await test.step("a moved head gives the cause, and leaves the download and the suggestions", async () => {
    await page.reload();
    await expect(dialog).toContainText(`moved from ${reviewedSha.slice(0, 7)} to ${movedSha.slice(0, 7)}`);
    await expect(commit).toBeDisabled();

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      dialog.getByRole("link", { name: "Download" }).click(),
    ]);
    const clone = test.info().outputPath("clone");
    mkdirSync(clone);
    await git(clone, ["clone", "--branch", BRANCH, repo.gitDir, "."]);
    await git(clone, ["apply", "--index", await download.path()]);
    expect(await git(clone, ["show", ":total.js", `:${PROOF.path}`])).toBe((total(FIX) + PROOF.content).trimEnd());

    await button(dialog, "Post as suggestions").dblclick();
    await expect(dialog.getByRole("link", { name: "See the suggestions" })).toBeVisible();
    await expect(dialog).toContainText("You can still download it. “Fix again” writes a patch for the new head.");
    expect((await pull.reviews()).slice(1)).toMatchObject([
      {
        body: expect.stringContaining(`+++ b/${PROOF.path}`),
        comments: [{ path: "total.js", line: 2, body: expect.stringContaining(`suggestion\n  ${FIX}\n`) }],
      },
    ]);
    expect(await onGitHub("rev-parse", BRANCH)).toBe(movedSha);
  });

  await test.step("a new fix is committed once, though the worker dies during the push", async () => {
    await button(dialog, "Fix again").click();
    await writeFix(movedSha);
    const push = gitHub.injectFault("gitPush", { kind: "hold", when: "after-storing" });
    await commit.dblclick();
    await push.struck;
    process.kill(cluster.workers[0]!.pid!, "SIGKILL");
    push.release();

    const link = dialog.getByRole("link", { name: "See the commit" });
    await expect(link).toHaveAttribute("href", `${pull.url}/commits/${await pull.headSha()}`, { timeout: 90_000 });
    expect(gitHub.requests("gitPush")).toHaveLength(1);
    expect(await onGitHub("log", "--format=%P %s", `${movedSha}..${BRANCH}`)).toBe(`${movedSha} Fix: ${NEGATIVE}`);
    expect(await onGitHub("diff", "--name-only", movedSha, BRANCH)).toBe(`${PROOF.path}\ntotal.js`);
    expect(await onGitHub("show", `${BRANCH}:total.js`)).toBe(total(FIX).trimEnd());
  });

  await test.step("the re-review closes it by its test, and its thread is resolved without a click", async () => {
    const fixedAt = (await pull.headSha()).slice(0, 7);
    await page.keyboard.press("Escape");
    expect((await pull.threads())[0]).toMatchObject({ resolved: false });
    await button(page, "Review changes").click();
    await page.getByRole("radio", { name: "Fixed 1" }).click();
    await openFinding();
    await expect(page.getByRole("region", { name: "Fix check" })).toContainText(`checked by its test at ${fixedAt}`);
    await expect.poll(async () => (await pull.threads())[0]?.resolved, { intervals: [200] }).toBe(true);
    expect((await pull.threads())[0]?.replies).toMatchObject([
      { body: expect.stringContaining(`**Fixed** as of ${fixedAt}`) },
    ]);
    expect([gitHub.requests("gitPush").length, (await pull.reviews()).length]).toEqual([1, 2]);
  });
});
