import { DBOSClient } from "@dbos-inc/dbos-sdk";
import { expect, onTestFinished, test, vi } from "vitest";
import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { BARE_RUN } from "@/lib/db/testing/seed-workspace";
import { databaseUrl } from "@/lib/db/url";
import { storeNews } from "@/lib/services/bot/news";
import { arenaKind } from "@/lib/services/evolution/start-arena";
import { planNote } from "@/lib/services/publishing/notes";
import { startPublishHarness } from "@/lib/services/publishing/testing/publish-harness";
import { invoke } from "@/lib/services/registry";
import { startRun } from "@/lib/services/runs/start";
import { passOf, retry, runOf } from "@/lib/services/testing/runs";
import { blameWorkflow } from "./blame";
import { failBrokenWorkflows, removeFinishedWorkflows } from "./ended-workflows";

const problem = expect.stringContaining("gave up after repeated errors");

test("work whose workflow DBOS gave up on is shown as failed and can be tried again, and what had ended stays", async () => {
  const { caller, passId, pullRequestId, findings, pull, press, publish, state, work } = await startPublishHarness();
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
  const { id: caseId } = await db().replayCase.findFirstOrThrow();
  const { id: candidateId } = await db().run.create({
    data: { ...BARE_RUN, workspaceId, candidate: { create: { caseId } } },
  });
  const { settings } = await runOf(passId);
  await startRun(db(), arenaKind, caller, { settings }, async (runId) => {
    await db().arena.create({ data: { runId, candidateId, cases: {} } });
    return null;
  });
  await breakAll("ERROR");
  expect(await db().run.findMany({ where: { kind: { not: "pipeline" } }, orderBy: { kind: "asc" } })).toMatchObject(
    ["panel", "replay", "arena", "question"].map((kind) => ({ kind, status: "failed", problem })),
  );
  expect(await db().replay.findMany()).toMatchObject([{ result: { status: "blocked", reason: problem } }]);
  expect(await db().note.findMany()).toMatchObject([{ ended: true, problem }]);
  expect(await db().botEvent.findMany({ orderBy: { key: "asc" } })).toMatchObject([
    { outcome: "Done" },
    { outcome: problem, handledAt: expect.any(Date) },
  ]);
  expect(await state()).toMatchObject({ action: "publish", latest: { status: "stopped" }, problem });
  await publish();
  expect(await pull.reviews()).toHaveLength(1);

  const again = await invoke(caller, "startReview", { pullRequestId, level: "light" });
  await breakAll("MAX_RECOVERY_ATTEMPTS_EXCEEDED");
  expect(await Promise.all([passId, again.passId].map(passOf))).toMatchObject([
    { status: "completed", problem: null },
    { status: "failed", problem: expect.stringContaining("stopped again and again") },
  ]);
  await retry(caller, again.passId);

  const [{ workflowID }] = await dbos.listWorkflows({});
  vi.spyOn(logger, "warn").mockReturnValue();
  for (const status of ["requested", "failed"]) {
    await blameWorkflow(workflowID, "stall");
    await failBrokenWorkflows(dbos);
    expect(await passOf(again.passId)).toMatchObject({ status });
  }
  expect(await db().run.count({ where: { problem: { contains: "made the worker hang 2 times" } } })).toBe(1);
  await retry(caller, again.passId);
  expect(await work(again.passId)).toBe("finished");
});

test("a workflow is removed a day after it finished, with its input, and no other is", async () => {
  const dbos = await DBOSClient.create({ systemDatabaseUrl: databaseUrl() });
  onTestFinished(() => dbos.destroy());
  const hoursAgo = (hours: number) => Date.now() - hours * 3_600_000;
  for (const [id, status, completedAt] of [
    ["old", "SUCCESS", hoursAgo(25)],
    ["recent", "SUCCESS", hoursAgo(23)],
    ["waiting", "ENQUEUED", null],
  ] as const) {
    await enqueueWorkflow(db(), { name: "any", id, queue: "notes", input: id });
    await db().$executeRaw`
      UPDATE dbos.workflow_status SET status = ${status}, created_at = ${hoursAgo(99)}, completed_at = ${completedAt}
      WHERE workflow_uuid = ${id}`;
  }
  await removeFinishedWorkflows(dbos, new AbortController().signal);
  const left = await db()
    .$queryRaw`SELECT workflow_uuid AS id FROM dbos.workflow_input WHERE workflow_uuid NOT LIKE 'run-%' ORDER BY 1`;
  expect(left).toEqual([{ id: "recent" }, { id: "waiting" }]);
});
