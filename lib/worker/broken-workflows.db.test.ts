import { DBOSClient } from "@dbos-inc/dbos-sdk";
import { expect, onTestFinished, test, vi } from "vitest";
import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { databaseUrl } from "@/lib/db/url";
import { planNote } from "@/lib/outbound/note";
import { startPublishBench } from "@/lib/outbound/testing/publish-bench";
import { storeNews } from "@/lib/services/bot/store-news";
import { invoke } from "@/lib/services/registry";
import { blameWorkflow } from "./blame";
import { failBrokenWorkflows } from "./broken-workflows";

const problem = expect.stringContaining("gave up after repeated errors");

test("work whose workflow DBOS gave up on is shown as failed and can be tried again, and what had ended stays", async () => {
  const { caller, passId, pullRequestId, findings, pull, press, publish, state, work } = await startPublishBench();
  const dbos = await DBOSClient.create({ systemDatabaseUrl: databaseUrl() });
  onTestFinished(() => dbos.destroy());
  vi.spyOn(logger, "error").mockReturnValue();
  async function breakAll(status: string) {
    await db().$executeRaw`UPDATE dbos.workflow_status SET status = ${status}`;
    await failBrokenWorkflows(dbos);
    expect(await dbos.listWorkflows({})).toEqual([]);
  }

  await invoke(caller, "askQuestion", { pullRequestId, question: "Why?" });
  await invoke(caller, "askJury", { passId, topic: { on: "verdict" } });
  await invoke(caller, "verifyFix", { findingId: findings[0]!.id });
  await planNote(db(), { pullRequestId, sender: "reviewer" }, { kind: "comment", key: "hello", body: "Hello" });
  await press();
  const { workspaceId } = caller;
  await db().bot.create({ data: { workspaceId } });
  for (const key of ["handled", "open"])
    await storeNews(workspaceId, key, { kind: "threads", repo: pull.ref, number: 1 });
  await db().botEvent.updateMany({ where: { key: "handled" }, data: { handledAt: new Date(), outcome: "Done" } });
  const { id: runId } = await db().run.create({ data: { workspaceId, graph: {}, settings: {} } });
  const { id: caseId } = await db().replayCase.findFirstOrThrow();
  await db().candidate.create({ data: { runId, caseId, arena: { create: { runId, cases: {} } } } });
  await enqueueWorkflow(db(), { name: "arena", id: runId, queue: "replays", workspaceId, input: { id: runId } });
  await breakAll("ERROR");
  expect(await db().question.findMany()).toMatchObject([{ problem }]);
  expect(await db().panel.findMany()).toMatchObject([{ status: "failed", problem }]);
  expect(await db().replay.findMany()).toMatchObject([{ result: { status: "blocked", reason: problem } }]);
  expect(await db().note.findMany()).toMatchObject([{ ended: true, problem }]);
  expect(await db().arena.findMany()).toMatchObject([{ status: "failed", problem }]);
  expect(await db().botEvent.findMany({ orderBy: { key: "asc" } })).toMatchObject([
    { outcome: "Done" },
    { outcome: problem, handledAt: expect.any(Date) },
  ]);
  expect(await state()).toMatchObject({ action: "publish", latest: { status: "stopped" }, problem });
  await publish();
  expect(await pull.reviews()).toHaveLength(1);

  const again = await invoke(caller, "startReview", { pullRequestId, level: "light" });
  await breakAll("MAX_RECOVERY_ATTEMPTS_EXCEEDED");
  expect(await db().pass.findMany({ orderBy: { number: "asc" } })).toMatchObject([
    { status: "completed", problem: null },
    { status: "failed", problem: expect.stringContaining("stopped again and again") },
  ]);
  await invoke(caller, "retryReview", { passId: again.passId });

  const [{ workflowID }] = await dbos.listWorkflows({});
  vi.spyOn(logger, "warn").mockReturnValue();
  for (const status of ["requested", "failed"]) {
    await blameWorkflow(workflowID, "stall");
    await failBrokenWorkflows(dbos);
    expect(await db().pass.findUnique({ where: { id: again.passId } })).toMatchObject({ status });
  }
  expect(await db().pass.count({ where: { problem: { contains: "made the worker hang 2 times" } } })).toBe(1);
  await invoke(caller, "retryReview", { passId: again.passId });
  expect(await work(again.passId)).toBe("finished");
});
