import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { WRONG_KEY } from "@/lib/sample/testing/panel-script";
import { pipelineScript, ROUNDING } from "@/lib/sample/testing/pipeline-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import type { Caller } from "@/lib/services/use-case";

async function startHarness(script = pipelineScript()) {
  const harness = await startReviewHarness({ script });
  const { caller, pullRequestId } = harness;
  const [{ id: repositoryId }] = await invoke(caller, "listRepositories", {});
  const start = async (pipeline: string, more = {}) =>
    (await invoke(caller, "runPipeline", { pipeline, pullRequestId, repositoryId, level: "light", ...more })).runId;
  const finish = async (runId: string) => harness.work(runId).then(() => invoke(caller, "getPipelineRun", { runId }));
  return { ...harness, start, finish };
}

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const TICKET = { inputs: { ticket: "Raise the fee" } };

test("a dry run shows the branch, the change and the comment, and GitHub gets nothing", async () => {
  const { standIn, start, finish } = await startHarness();
  const coded = await finish(await start("ticket_to_pr", { ...TICKET, dryRun: true }));
  expect(coded.status).toBe("finished");
  expect(coded.steps[0]?.text).toMatch(/would push[^]*\+const fee = 2;/);
  expect(coded.steps[0]?.text).not.toContain("ci.yml");
  expect((await finish(await start("cross_review", { dryRun: true }))).steps.at(-1)?.text).toContain(ROUNDING);
  expect(
    (["gitPush", "createPull", "createIssueComment"] as const).flatMap((route) => standIn.requests(route)),
  ).toEqual([]);
});

test("with lost answers, and a worker that dies mid-write, there is one branch, one draft and one comment", async () => {
  const { standIn, repo, start, work, finish } = await startHarness();
  standIn.injectFault("createPull", { kind: "bad-gateway", when: "after-storing" });
  const runId = await start("ticket_to_pr", TICKET);
  const held = standIn.injectFault("createIssueComment", { kind: "hold", when: "after-storing" });
  const death = new AbortController();
  const first = work(runId, death.signal).catch(() => null);
  await held.struck;
  death.abort();
  const second = finish(runId);
  held.release();
  await first;
  expect((await second).status).toBe("finished");
  expect(standIn.requests("createPull")).toHaveLength(1);
  expect(await repo.pull(2).issueComments()).toHaveLength(1);
});

test("a retry after a refused pull request asks no model again", async () => {
  const { standIn, caller, start, finish } = await startHarness();
  standIn.injectFault("createPull", { kind: "status", status: 403, message: "Resource not accessible by integration" });
  const runId = await start("ticket_to_pr", TICKET);
  expect((await finish(runId)).steps[0]?.status).toBe("failed");
  await invoke(caller, "retryRun", { runId });
  const run = await finish(runId);
  expect([run.status, run.pull?.number, run.steps[0]?.agentRuns.length]).toEqual(["finished", 2, 1]);
});

test("a comment says so when a reviewer failed, and a failed route takes no default", async () => {
  const { pull, start, finish } = await startHarness(
    pipelineScript({ route: () => WRONG_KEY, review: ({ role }) => (role === "security" ? WRONG_KEY : undefined) }),
  );
  expect((await finish(await start("pr_triage"))).status).toBe("failed");
  expect(await pull.issueComments()).toEqual([]);
  await finish(await start("cross_review"));
  expect((await pull.issueComments())[0]?.body).toMatch(/incomplete/i);
});

test("an approval is of one commit, and is given once", async () => {
  const { caller, pull, start, finish } = await startHarness();
  const decide = (runId: string) =>
    invoke(caller, "decideApproval", { runId, node: "approval", approved: false, reason: `Not yet. ${TOKEN}` });
  const older = await start("pre_merge_gate");
  expect((await finish(older)).status).toBe("waiting");
  await pull.push({ files: { "more.js": "more();\n" } });
  await expect(decide(older)).rejects.toThrow("moved on");
  const runId = await start("pre_merge_gate");
  await finish(runId);
  await decide(runId);
  await expect(decide(runId)).rejects.toThrow("does not wait");
  expect(JSON.stringify(await db().event.findFirstOrThrow({ where: { type: "pipeline.rejected" } }))).not.toContain(
    TOKEN,
  );
  await finish(runId);
  expect((await pull.issueComments()).map(({ body }) => body)).toEqual([
    expect.stringMatching(/rejected \w{7}\. Not yet\./),
  ]);
});

test("a gate outlasts other runs on its commit, but not a change of base or a new run of its own", async () => {
  const { caller, repo, pull, start, finish } = await startHarness();
  const runId = await start("pre_merge_gate");
  await finish(runId);
  await finish(await start("pre_merge_gate", { dryRun: true }));
  await finish(await start("pr_review"));
  await invoke(caller, "decideApproval", { runId, node: "approval", approved: true });
  await finish(runId);
  expect(await pull.issueComments()).toHaveLength(1);

  const second = await start("pre_merge_gate");
  await finish(second);
  await repo.openPull({ title: "Next", branch: "next", files: { "next.js": "next();\n" } });
  await pull.retarget("next");
  const decided = invoke(caller, "decideApproval", { runId: second, node: "approval", approved: true });
  await expect(decided).rejects.toThrow("moved on");
  await start("pre_merge_gate");
  expect((await invoke(caller, "getPipelineRun", { runId: second })).status).toBe("cancelled");
});

test("only a retry of the run brings back a stopped comment, which names the gates that nothing checked", async () => {
  const { caller, pull, pullRequestId, finish } = await startHarness();
  const yaml = `steps:
  - { id: open, type: open }
  - { id: read, type: reviewer, agent: qa, needs: open }
  - { id: end, type: finalize, needs: read }
  - { id: say, type: comment, needs: end, body: All is well. }`;
  await invoke(caller, "savePipeline", { name: "mine", after: 0, yaml });
  const { runId, passId } = await invoke(caller, "runPipeline", { pipeline: "mine", pullRequestId });
  await invoke(caller, "cancelRun", { runId });
  const review = await invoke(caller, "getReview", { owner: "acme", repo: "shop", number: 1 });
  expect(review).toMatchObject({ pass: { id: passId, status: "cancelled" }, writesOwed: ["posts a comment"] });
  await expect(invoke(caller, "retryRun", { runId, part: "reviewers" })).rejects.toThrow("did not finish");
  const reviewOnly: Caller = { ...caller, token: { name: "CI", scopes: ["review"] } };
  await expect(invoke(reviewOnly, "retryRun", { runId })).rejects.toThrow('"publish" scope');
  await invoke(caller, "retryRun", { runId });
  await finish(runId);
  expect((await pull.issueComments())[0]?.body).toMatch(/This review is incomplete.*secrets/);

  for (const silent of [{ pipeline: "pr_review" }, { pipeline: "mine", dryRun: true }]) {
    const { runId } = await invoke(reviewOnly, "runPipeline", { ...silent, pullRequestId });
    await invoke(reviewOnly, "cancelRun", { runId });
    await invoke(reviewOnly, "retryRun", { runId });
    expect((await invoke(caller, "getPipelineRun", { runId })).status).toBe("queued");
    await invoke(reviewOnly, "cancelRun", { runId });
  }
});

test("a run keeps the version that it began with, and publish never approves", async () => {
  const { caller, pull, start, finish } = await startHarness(pipelineScript({ review: () => undefined }));
  const yaml = (await invoke(caller, "getPipeline", { name: "pr_review" })).versions[0]!.yaml;
  await invoke(caller, "savePipeline", {
    name: "mine",
    after: 0,
    yaml: `${yaml}  - { id: send, type: publish, needs: finalize }\n`,
  });
  const runId = await start("mine");
  await invoke(caller, "savePipeline", { name: "mine", after: 1, yaml });
  await expect(invoke(caller, "savePipeline", { name: "mine", after: 1, yaml })).rejects.toThrow("meanwhile");
  expect(await finish(runId)).toMatchObject({ version: 1, status: "finished", pass: { verdict: { outcome: "ship" } } });
  expect((await pull.reviews()).map(({ state }) => state)).toEqual(["COMMENTED"]);
});
