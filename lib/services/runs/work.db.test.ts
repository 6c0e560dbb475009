import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { withConnection } from "@/lib/db/connect";
import { isDatabaseAway } from "@/lib/db/is-database-away";
import { databaseUrl } from "@/lib/db/url";
import { advancePublication } from "@/lib/services/publishing/outbox";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

/** Runs `work`, and ends the connection of its first query of `table` while that query is under way. */
function cutAt<Result>(table: string, work: () => Promise<Result>) {
  return withConnection(databaseUrl(), async (client) => {
    await client.query(`BEGIN; LOCK TABLE "${table}"`);
    const outcome = work().catch((error: unknown) => (isDatabaseAway(error) ? "thrown to the runner" : error));
    const cut =
      "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE NOT granted AND relation = $1::regclass AND pg_backend_pid() = ANY(pg_blocking_pids(pid))";
    await expect.poll(async () => (await client.query(cut, [`"${table}"`])).rowCount, { timeout: 60_000 }).toBeTruthy();
    await client.query("ROLLBACK");
    return outcome;
  });
}

test("a lost database connection fails no review, question or publication: each carries on", async () => {
  const { caller, pullRequestId, pull, work } = await startReviewHarness();
  const { passId } = await invoke(caller, "startReview", { pullRequestId, level: "light" });
  expect(await cutAt("Message", () => work(passId))).toBe("thrown to the runner");
  expect(await cutAt("Blob", () => work(passId))).toBe("thrown to the runner");
  expect(await work(passId)).toBe("finished");

  const { questionId } = await invoke(caller, "askQuestion", { pullRequestId, question: "Why?" });
  const answer = () => work(questionId);
  expect(await cutAt("Message", answer)).toBe("thrown to the runner");
  expect(await answer()).toBe("finished");

  const { publicationId } = await invoke(caller, "publishSelection", {
    passId,
    selection: "consensus",
    approveOnShip: false,
  });
  expect(await cutAt("Placement", () => advancePublication(publicationId))).toBe("thrown to the runner");
  await advancePublication(publicationId);
  expect(await pull.reviews()).toHaveLength(1);
});

test("a query that is at fault itself is not worth repeating", async () => {
  await expect(db().$queryRaw`SELECT 1 / 0`).rejects.not.toSatisfy(isDatabaseAway);
  await expect(db().run.findUniqueOrThrow({ where: { id: "none" } })).rejects.not.toSatisfy(isDatabaseAway);
});
