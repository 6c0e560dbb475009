import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { addFinding, answerAll, castVote, finish, panelScript, WRONG_KEY } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { cancel, retry, runOf } from "@/lib/services/testing/runs";

const PULL = { owner: "acme", repo: "shop", number: 1 };
const TWICE = addFinding("Charged twice", { file_path: "pay.js", original_code: "charge(fee);" });
const FIX = "chargeOnce(fee);";
const FIXED = { files: { "pay.js": `const fee = 1;\n${FIX}\nrefund(fee);\n` } };
const closed = (node_id: string) => ({
  name: "report_check",
  arguments: { node_id, status: "closed", summary: "Checked.", evidence: [{ path: "pay.js", quote: FIX }] },
});

/** The model refuses the tasks in `down`. */
async function startHarness() {
  const down = new Set<string>();
  const answers = panelScript({
    review: ({ role, prompt }) => (role === "qa" && !prompt.includes(FIX) ? { calls: [TWICE, finish()] } : undefined),
    cross_check: answerAll("confirm"),
    recheck: ({ findings }) => ({ calls: [closed(findings[0].id), finish()] }),
    vote: () => ({ calls: [castVote("PASS")] }),
  });
  const harness = await startReviewHarness({
    script: (request) => (down.has(readAgentTurn(request).task) ? WRONG_KEY : answers(request)),
  });
  const steps = async () => (await invoke(harness.caller, "getReview", PULL))!.steps;
  return {
    ...harness,
    down,
    retriable: async () => (await steps()).flatMap(({ id, canRetry }) => (canRetry ? id : [])),
  };
}

test("a question, a jury and a fix check are cancelled and retried in one way, and the audit log tells each", async () => {
  const { caller, pullRequestId, pull, review, work, down, assessment } = await startHarness();
  const { passId, findings } = await review();
  await pull.push(FIXED);
  const { questionId } = await invoke(caller, "askQuestion", { pullRequestId, question: "Why?" });
  const { panelId } = await invoke(caller, "askJury", { passId, topic: { on: "verdict" } });
  const { replayId } = await invoke(caller, "verifyFix", { findingId: findings[0].id });
  const stranger = (await seedWorkspace()).caller;

  for (const id of [questionId, panelId, replayId]) {
    await expect(cancel(stranger, id)).rejects.toMatchObject({ code: "not_found" });
    await Promise.all([cancel(caller, id), cancel(caller, id)]);
    expect(await work(id)).toBe("stopped");
    expect(await runOf(id)).toMatchObject({ status: "cancelled", problem: "Cancelled by test-admin." });
    await Promise.all([retry(caller, id), retry(caller, id)]);
    expect(await runOf(id)).toMatchObject({ status: "queued", attempt: 2, problem: null });
  }
  down.add("answer").add("recheck");
  for (const id of [questionId, replayId]) expect(await work(id)).toBe("failed");
  down.clear();
  await expect(retry({ ...caller, token: { name: "CI", scopes: ["review"] } }, replayId)).rejects.toThrow('"triage"');
  for (const id of [questionId, replayId]) await retry(caller, id);

  for (const id of [questionId, panelId, replayId]) {
    expect(await work(id)).toBe("finished");
    await expect(cancel(caller, id)).rejects.toThrow("already ended");
    await expect(retry(caller, id)).rejects.toMatchObject({ code: "conflict" });
  }
  expect(await invoke(caller, "listQuestions", { pullRequestId })).toMatchObject([{ answer: "Done.", problem: null }]);
  expect((await assessment(passId)).findings).toMatchObject([{ status: "resolved" }]);
  const types = (await db().event.findMany({ where: { actorId: caller.actorId }, orderBy: { createdAt: "asc" } })).map(
    ({ type }) => type,
  );
  expect(["question", "panel", "case"].map((subject) => types.filter((type) => type.startsWith(subject)))).toEqual([
    ["question.asked", "question.cancelled", "question.retried", "question.retried"],
    ["panel.jury_asked", "panel.cancelled", "panel.retried"],
    ["case.verify", "case.cancelled", "case.retried", "case.retried"],
  ]);
});

test("a review's failed cross-check or fix check is retried by itself", async () => {
  const { caller, pull, review, work, down, model, assessment, retriable } = await startHarness();
  async function retryStep(passId: string, step: string) {
    expect(await retriable()).toEqual([step]);
    down.clear();
    model.requests.length = 0;
    await retry(caller, passId, `step:${step}`);
    expect(await work(passId)).toBe("finished");
    expect(model.requests.map((request) => readAgentTurn(request).task)).toEqual([step]);
    expect(await retriable()).toEqual([]);
    await expect(retry(caller, passId, `step:${step}`)).rejects.toThrow("nothing undone");
    return (await assessment(passId)).findings[0].status;
  }

  down.add("cross_check");
  expect(await retryStep((await review()).passId, "cross_check")).toBe("consensus-ready");

  await pull.push(FIXED);
  down.add("recheck");
  const { passId } = await review();
  const check = await db().run.findFirstOrThrow({ where: { parentId: (await runOf(passId)).id, status: "failed" } });
  await expect(retry(caller, check.id)).rejects.toThrow("a step of a review");
  expect(await retryStep(passId, "recheck")).toBe("resolved");
});

test("a comment that is drawn after an approval waits for it, though it does not need it", async () => {
  const { caller, pullRequestId, pull, work } = await startHarness();
  const yaml = `steps:
  - { id: open, type: open }
  - { id: end, type: finalize, needs: open }
  - { id: ok, type: approval, needs: end }
  - { id: first, type: comment, needs: end, body: First }
  - { id: second, type: comment, needs: first, body: Second }`;
  await invoke(caller, "savePipeline", { name: "mine", after: 0, yaml });
  const { runId } = await invoke(caller, "runPipeline", { pipeline: "mine", pullRequestId });
  expect(await work(runId)).toBe("waiting");
  expect(await pull.issueComments()).toHaveLength(1);
  await invoke(caller, "decideApproval", { runId, node: "ok", approved: true });
  expect(await work(runId)).toBe("finished");
  expect(await pull.issueComments()).toHaveLength(2);
});
