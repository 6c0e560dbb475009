import pg from "pg";
import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { lockSpace } from "@/lib/db/pass-facts";
import { postgresStore } from "@/lib/db/store/postgres-store";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { passOf } from "@/lib/services/testing/runs";

/** How often these are sent depends on the clock. */
const TIMED = [
  /^SET /,
  /pg_notify/,
  /"ModelRequest"/,
  /UPDATE "StepRun" SET note/,
  /^UPDATE "public"."AgentRun" SET "activity"/,
  /^SELECT [^,]+, [^,]+"status"[^,]*, [^,]+"attempt" FROM "public"."Run"/,
];

test("a small review takes few statements", async () => {
  const { caller, pullRequestId, work } = await startReviewHarness();
  const { passId } = await invoke(caller, "startReview", { pullRequestId, level: "balanced" });
  const query = vi.spyOn(pg.Client.prototype, "query");

  expect(await work(passId)).toBe("finished");

  const sent = query.mock.calls.map(([sql]: [string | pg.QueryConfig, ...unknown[]]) =>
    typeof sql === "string" ? sql : sql.text,
  );
  const counted = sent.filter((sql) => !TIMED.some((pattern) => pattern.test(sql)));
  expect(counted.filter((sql) => sql === "BEGIN")).toHaveLength(8);
  expect(counted.length).toBeLessThanOrEqual(129);
});

test.each([
  ["cancelled", { status: "cancelled" as const }],
  ["retried", { attempt: { increment: 1 } }],
])("a write of one statement waits for the space, and moves nothing if the run was %s meanwhile", async (_, data) => {
  const { caller, pullRequestId, workspace } = await startReviewHarness();
  const { passId } = await invoke(caller, "startReview", { pullRequestId });
  const { runId, spaceId, run } = await passOf(passId);
  const store = postgresStore({ workspaceId: workspace.id, runId, attempt: run.attempt, spaceId, passId }, vi.fn());

  const writes = await db().$transaction(async (tx) => {
    await lockSpace(tx, spaceId);
    const waiting = [
      store.startStep("route"),
      store.saveCheckReport({ axis: "secrets", examined: 0, items: [], gaps: [] }),
      store.saveWalkthrough("It charges the fee."),
    ];
    await expect
      .poll(
        () =>
          db()
            .$queryRaw`SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
        { timeout: 20_000 },
      )
      .toHaveLength(waiting.length);
    // Had they locked the run or the pass first, these would deadlock.
    await tx.run.update({ where: { id: runId }, data });
    await tx.pass.update({ where: { id: passId }, data: { level: "light" } });
    return waiting;
  });

  expect((await Promise.all(writes))[0]).toBe("stopped");
  expect(await db().stepRun.count({ where: { runId } })).toBe(0);
  expect(await db().checkResult.count({ where: { passId } })).toBe(0);
  expect((await passOf(passId)).walkthrough).toBeNull();
});
