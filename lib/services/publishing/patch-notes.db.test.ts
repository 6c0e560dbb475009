import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { git, pullHeadRef } from "@/lib/sample/github/git";
import { writeRef } from "@/lib/sample/github/refs";
import { forgetOldEvents } from "@/lib/services/bot/news";
import { fireDue } from "@/lib/services/pipelines/fire-due";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { advanceNote } from "./notes";
import { prepareCommit, prepareSuggestions, sendingsOf, whyNoCommit, type PatchToSend } from "./patch-notes";

const FIXED = "const fee = 1;\nchargeOnce(fee);\nrefund(fee);\n";

async function startHarness() {
  const harness = await startReviewHarness({
    base: { "pay.js": "const fee = 1;\n", "run.sh": { executable: "one\n" } },
  });
  const { pullRequestId, pull, repo } = harness;
  const patch: PatchToSend = {
    id: crypto.randomUUID(),
    pullRequestId,
    headSha: await pull.headSha(),
    edits: { "pay.js": FIXED, "run.sh": "two\0\n" },
    findings: [{ findingId: "f", title: "The fee is charged twice", outcome: "proven", reason: "", test: null }],
    label: "proven",
    reading: { outcome: "accepted", text: "" },
    cautions: [],
    askedBy: "maintainer",
    writtenAt: new Date(),
    url: "http://127.0.0.1/fix",
  };
  async function step() {
    for (const { id } of await db().note.findMany({ where: { pullRequestId, ended: false } })) await advanceNote(id);
    return sendingsOf(db(), patch);
  }
  return {
    ...harness,
    patch,
    step,
    plan: async (changes: Partial<PatchToSend> = {}) =>
      db().$transaction(await prepareCommit({ ...patch, ...changes })),
    /** Makes a write that is still not found count as lost. */
    age: () => db().outbound.updateMany({ where: { note: { pullRequestId } }, data: { attemptedAt: new Date(0) } }),
    git: (...args: string[]) => git(repo.gitDir, args),
  };
}

test("a commit lands once on the head, keeps modes, and is reviewed but starts no coder", async () => {
  const { caller, standIn, pull, patch, plan, step, git } = await startHarness();
  await invoke(caller, "addTrigger", { pipeline: "pr_review", rule: { event: "pushed" } });
  await invoke(caller, "addTrigger", {
    pipeline: "ticket_to_pr",
    rule: { event: "pushed", inputs: { ticket: "Tidy" } },
  });
  expect((await Promise.all([plan(), plan()])).sort()).toEqual([false, true]);
  const { commit } = await step();
  const sha = await pull.headSha();
  expect(commit).toEqual({ state: "sent", problem: null, url: `${pull.url}/commits/${sha}` });
  expect(await git("log", "-1", "--format=%P %B", sha)).toMatch(
    new RegExp(`^${patch.headSha} Fix: The fee[^]*maintainer[^]*proven`),
  );
  expect(await git("ls-tree", sha, "run.sh")).toMatch(/^100755/);
  expect(await git("show", `${sha}:run.sh`)).toBe("two\0");
  const note = { pullRequestId: patch.pullRequestId };
  expect(await db().outbound.findMany({ where: { note } })).toMatchObject([{ payload: { sha, files: [] } }]);
  await db().note.updateMany({ where: note, data: { createdAt: new Date(0) } });
  await forgetOldEvents();
  expect(await plan()).toBe(false);
  expect(standIn.requests("gitPush")).toHaveLength(1);

  const firings = { where: { trigger: { workspaceId: caller.workspaceId } } };
  expect(await db().firing.updateMany({ ...firings, data: { dueAt: new Date(0) } })).toEqual({ count: 2 });
  await fireDue();
  expect((await invoke(caller, "listPipelineRuns", {})).rows).toMatchObject([{ pipeline: "pr_review", headSha: sha }]);
  expect(await db().firing.count(firings)).toBe(0);
});

test("a push that was cut is sent again if it never arrived, and is found under a later commit if it did", async () => {
  const { standIn, pull, patch, plan, step, age, git } = await startHarness();
  standIn.injectFault("gitPush", { kind: "cut", when: "before-storing" }, { times: Infinity });
  await plan();
  expect((await step()).commit?.state).toBe("sending");
  standIn.releaseFaults();
  await age();
  await step();
  standIn.injectFault("gitPush", { kind: "bad-gateway", when: "after-storing" });
  expect((await step()).commit?.state).toBe("sending");
  const later = await pull.push({ files: { "b.js": "b();\n" } });
  expect((await step()).commit).toMatchObject({
    state: "sent",
    url: expect.stringContaining(await git("rev-parse", `${later}^`)),
  });
  expect(await git("rev-parse", `${later}~2`)).toBe(patch.headSha);
});

test("a commit that arrived unconfirmed, and that somebody took back, is not pushed again", async () => {
  const { standIn, pull, patch, plan, step, age } = await startHarness();
  standIn.injectFault("gitPush", { kind: "bad-gateway", when: "after-storing" });
  await plan();
  await step();
  await pull.rewind(patch.headSha);
  await age();
  await step();
  expect((await step()).commit).toMatchObject({
    state: "refused",
    problem: expect.stringContaining("not pushed again"),
  });
  expect(await pull.headSha()).toBe(patch.headSha);
});

test("each refusal names its cause, leaves the branch alone, and allows another try", async () => {
  const { standIn, repo, pull, patch, plan, step, git } = await startHarness();
  const refusal = async () => (await step()).commit?.problem;
  const [branch, main] = ["refs/heads/change-1", await git("rev-parse", "main")];
  for (const path of ["./.GitHub/workflows/ci.yml", "app/.env"])
    await expect(plan({ edits: { [path]: "x" } })).rejects.toThrow("workflow, settings or credential file");

  // The API still shows the old head.
  await writeRef(repo.gitDir, branch, main);
  await plan();
  expect(await refusal()).toContain("moved or deleted");
  await git("update-ref", "-d", branch);
  await plan();
  expect(await refusal()).toContain("moved or deleted");
  expect(await git("for-each-ref", branch)).toBe("");
  await writeRef(repo.gitDir, branch, patch.headSha);

  await plan();
  const held = standIn.injectFault("gitPush", { kind: "hold", when: "before-storing" });
  const pushing = refusal();
  await held.struck;
  const theirs = await pull.push({ files: { "b.js": "b();\n" } });
  held.release();
  expect(await pushing).toContain("moved or deleted");
  expect(await git("rev-parse", branch, pullHeadRef(1))).toBe(`${theirs}\n${theirs}`);
  expect(await whyNoCommit(patch)).toContain("has moved from");

  await repo.protect("change-1");
  await plan({ headSha: theirs });
  expect(await refusal()).toContain("The branch is protected");
  await plan({ headSha: theirs });
  await pull.close();
  expect(await refusal()).toBe("The pull request is closed.");
});

test("neither a fork nor the default branch takes a commit", async () => {
  const { caller, repo, patch } = await startHarness();
  await repo.openPull({ title: "Theirs", fork: true, files: { "b.js": "b();\n" } });
  await repo.commit({ branch: "release", files: { "c.js": "c();\n" } });
  await repo.openPull({ title: "Release", branch: "main", base: "release" });
  await invoke(caller, "refreshInbox", {});
  const where = { number: { gt: 1 }, repository: { workspaceId: caller.workspaceId } };
  const pulls = await db().pullRequest.findMany({ where, orderBy: { number: "asc" } });
  expect(
    await Promise.all(pulls.map(({ id, headSha }) => whyNoCommit({ ...patch, pullRequestId: id, headSha }))),
  ).toEqual([expect.stringContaining("in a fork"), expect.stringContaining("main is the default branch")]);
});

test("suggestions are one review at the fix's commit, found after a cut, and a diff if an anchor is refused", async () => {
  const { standIn, pull, patch, step } = await startHarness();
  const edits = { "pay.js": FIXED, "pay.test.js": "check();\n" };
  await pull.push({ files: { "pay.js": "rewritten();\n" } });
  standIn.injectFault("createReview", { kind: "cut", when: "after-storing" });
  await db().$transaction(await prepareSuggestions({ ...patch, edits }));
  await step();
  expect((await step()).suggestions?.state).toBe("sent");
  standIn.injectFault("createReview", { kind: "refuse-anchors" });
  await db().$transaction(await prepareSuggestions({ ...patch, edits, id: crypto.randomUUID() }));
  await step();
  expect(await pull.reviews()).toMatchObject([
    {
      event: "COMMENT",
      commitId: patch.headSha,
      body: expect.stringMatching(/proven[^]*not the whole fix[^]*\+check\(\);/),
      comments: [{ path: "pay.js", line: 2, body: expect.stringContaining("```suggestion\nchargeOnce(fee);\n```") }],
    },
    { body: expect.stringMatching(/\+chargeOnce[^]*\+check/), comments: [] },
  ]);
});
