import { expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { wrongSecretWarning } from "@/lib/db/saved-credentials";
import { openStoredData } from "@/lib/db/testing/open-stored-data";
import { databaseUrl } from "@/lib/db/url";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { judgeAnswer } from "@/lib/sample/shop/evidence";
import { answerAll, castVote, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { launchRealWorker } from "@/lib/worker/testing/launch-worker";
import { invoke } from "./registry";
import type { Caller } from "./use-case";

test("a stored review, publication, panel, pipeline, case and credential open whole", async () => {
  const caller = await openStoredData("20261225171246_cases");
  const pull = { owner: "acme", repo: "shop", number: 1 };

  const review = (await invoke(caller, "getReview", pull))!;
  expect(review.pass).toMatchObject({ number: 2, status: "completed", walkthrough: "The walkthrough." });
  expect(review.ledger.filings.map(({ title }) => title).sort()).toEqual([
    "The fee is charged twice",
    "The refund is never checked",
  ]);
  expect(review.ledger.opinions).toHaveLength(2);
  expect(await invoke(caller, "getReview", { ...pull, pass: 1 })).toMatchObject({ pipeline: "gate" });
  expect(await invoke(caller, "getPublication", { publicationId: "dwgyseug5gjow07jj5nr6zja" })).toMatchObject({
    status: "published",
    event: "COMMENT",
    findingIds: { length: 2 },
  });
  expect((await invoke(caller, "getAuditLog", { topic: "publishing" })).entries.map(({ phrase }) => phrase)).toEqual([
    "published the Hold review as a comment",
    "asked to publish the Hold review",
  ]);

  const [jury] = await invoke(caller, "listJuries", { passId: review.pass.id });
  expect((await invoke(caller, "getPanel", { panelId: jury!.id })).report).toMatchObject({ result: "PASS_WITH_NOTES" });

  expect((await invoke(caller, "getPipeline", { name: "gate" })).versions[0]?.yaml).toContain("agent: qa");
  const run = await invoke(caller, "getPipelineRun", { runId: "yrcytlqtn4rv0n3zi7dft3ie" });
  expect(run.steps.map(({ status }) => status)).toEqual(["finished", "finished", "finished"]);

  const { rows } = await invoke(caller, "listCases", {});
  const { frozen, sources, replays } = await invoke(caller, "getCase", { caseId: rows[0]!.id });
  expect(frozen.expected_outcome).toBe("This can no longer happen: The fee is charged twice");
  expect(await invoke(caller, "getTrace", { agentRunId: sources[0]!.id })).toHaveLength(7);
  expect((await invoke(caller, "getReplay", { replayId: replays[0]!.id })).files).toHaveLength(2);
  await expect(invoke(caller, "getTrace", { agentRunId: "22ccb114427306ba" })).rejects.toThrow("was removed");

  expect(await wrongSecretWarning(databaseUrl())).toBeNull();
  vi.stubEnv("CONTROL_CENTER_SECRET", "another-secret-0123456789abcdef");
  expect(await wrongSecretWarning(databaseUrl())).toMatch(/1 of 1 saved.*earlier CONTROL_CENTER_SECRET/);
});

const PAY = "const fee = 1;\ncharge(fee);\nrefund(fee);\n";
const STILL_THERE = {
  status: "next_run",
  summary: "Still there.",
  evidence: [{ path: "pay.js", quote: "refund(fee);" }],
};

/** The repository as it was when the rows were written. The same steps give the stand-in's commits the same ids. */
async function reconnect(caller: Caller) {
  const script = panelScript({
    cross_check: answerAll("confirm"),
    vote: () => ({ calls: [castVote("PASS")] }),
    recheck: ({ findings }) => ({
      calls: [{ name: "report_check", arguments: { node_id: findings[0].id, ...STILL_THERE } }, finish()],
    }),
    judge: judgeAnswer,
  });
  const [standIn, model] = await Promise.all([startTemporaryStandIn(), startScriptedModel(script)]);
  onTestFinished(async () => void (await Promise.all([standIn.close(), model.close()])));
  const repo = await standIn.createRepository({ owner: "acme", name: "shop", files: { "pay.js": "const fee = 1;\n" } });
  const pulls = [await repo.openPull({ title: "Charge the fee", files: { "pay.js": PAY } })];
  for (let n = 2; n <= 8; n++)
    pulls.push(await repo.openPull({ title: `Charge fee ${n}`, files: { "pay.js": `${PAY}// ${n}\n` } }));
  await pulls[6].push({ files: { "pay.js": `${PAY.replace("charge(fee)", "charge(fee, once)")}// 7\n` } });
  const secret = await standIn.addUser("reviewer");
  await invoke(caller, "saveGitHubConnection", { address: standIn.apiUrl, kind: "token", secret });
  await invoke(caller, "saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
  return { pulls, model };
}

test("work of every kind that was finished, waiting, queued or under way opens whole, and a worker carries it on", async () => {
  const caller = await openStoredData("20261225222504_due_checks");
  const pull = (number: number) => ({ owner: "acme", repo: "shop", number });
  const reviews = () => Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((n) => invoke(caller, "getReview", pull(n))));
  const passes = async () => (await reviews()).map((review) => review!.pass.status).join(" ");
  async function runs() {
    const all = await db().run.findMany({ orderBy: { createdAt: "asc" } });
    const statusesOf = (kind: string) => all.flatMap((run) => (run.kind === kind ? run.status : [])).join(" ");
    return Object.fromEntries(all.map(({ kind }) => [kind, statusesOf(kind)]));
  }

  expect(await passes()).toBe(
    "completed awaiting_approval in_progress requested cancelled failed in_progress publishing",
  );
  expect(await runs()).toEqual({
    pipeline: "finished finished finished finished waiting failed finished cancelled running running queued",
    panel: "finished cancelled queued queued",
    question: "finished failed queued queued",
    replay: "finished cancelled running queued queued",
    arena: "finished finished queued",
  });
  const [first, gated, , , cancelled, failed] = (await reviews()).map((review) => review!.pass);
  expect(failed).toMatchObject({ problem: expect.stringMatching(/key/), requestedBy: "test-admin" });
  const { id: pullRequestId } = await invoke(caller, "getPull", pull(1));
  expect((await invoke(caller, "listQuestions", { pullRequestId })).slice(0, 2)).toMatchObject([
    { askedBy: "test-admin", answer: "Because of the fee.", problem: null },
    { answer: null, problem: expect.stringMatching(/key/) },
  ]);
  expect((await invoke(caller, "listJuries", { passId: first.id }))[0]).toMatchObject({
    requestedBy: "test-admin",
    report: { result: "PASS" },
  });
  expect((await invoke(caller, "listFindingReplays", { passId: first.id })).map(({ result }) => result)).toMatchObject([
    null,
    { status: "blocked", reason: "Cancelled by test-admin." },
    { status: "next_run" },
  ]);

  const { pulls, model } = await reconnect(caller);
  launchRealWorker();
  const unfinished = () => db().$queryRaw`SELECT name, status FROM dbos.workflow_status WHERE status <> 'SUCCESS'`;
  const settled = () => expect.poll(unfinished, { timeout: 90_000 }).toEqual([]);
  await settled();
  expect(await runs()).toEqual({
    pipeline: "finished finished finished finished waiting failed finished cancelled finished finished finished",
    panel: "finished cancelled finished finished",
    question: "finished failed finished finished",
    replay: "finished cancelled finished finished finished",
    arena: "finished finished finished",
  });
  expect(await passes()).toBe(
    "completed awaiting_approval awaiting_approval awaiting_approval cancelled failed awaiting_approval awaiting_approval",
  );

  // A publication that had sent nothing rests on a preview of the findings as that version read them, so it asks again.
  const { id: passId, problem } = (await reviews())[7]!.pass;
  expect([problem, await pulls[7].reviews()]).toEqual([expect.stringContaining("nothing was sent"), []]);
  await invoke(caller, "publishSelection", { passId, selection: "all_open", approveOnShip: false });

  // The reviewer of #3 and the answer to one question had each recorded a turn, and go on from the second.
  const turnsOf = (task: string, about = "") =>
    model.requests.map(readAgentTurn).flatMap((it) => (it.task === task && it.prompt.includes(about) ? it.turn : []));
  expect(turnsOf("review", "Charge fee 3")).toEqual([2]);
  expect(turnsOf("answer").sort()).toEqual([1, 2]);
  expect((await reviews())[2]!.ledger.filings).toMatchObject([{ title: "The fee is charged twice" }]);

  // The gate's comment does not need its approval, and was stored as waiting behind it.
  await invoke(caller, "retryRun", { runId: cancelled.runId });
  expect(await pulls[1].issueComments()).toEqual([]);
  await invoke(caller, "decideApproval", { runId: gated.runId, node: "ok", approved: true });
  await settled();
  expect(await pulls[1].issueComments()).toMatchObject([{ body: expect.stringContaining("The jury says") }]);
  expect(await pulls[7].reviews()).toHaveLength(1);
  expect((await reviews())[4]!.pass.status).toBe("awaiting_approval");
});
