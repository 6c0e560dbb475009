import { expect, it } from "vitest";
import { db } from "@/lib/db/client";
import { withStepNote } from "@/lib/db/store/run-store";
import { checkoutOfPass } from "./checkouts";
import { invoke } from "./registry";
import { startReviewHarness } from "./testing/review-harness";

it("shows a review's fetch on its running step, and only while it lasts", async () => {
  const { caller, workspace, pullRequestId } = await startReviewHarness();
  const { passId } = await invoke(caller, "startReview", { pullRequestId });
  const { runId } = await db().pass.findUniqueOrThrow({ where: { id: passId } });
  await db().stepRun.create({ data: { runId, node: "open", status: "running" } });
  const note = async () => (await db().stepRun.findFirstOrThrow({ where: { runId } })).note;

  await withStepNote({ workspaceId: workspace.id, runId, attempt: 1 }, async (show) => {
    await checkoutOfPass(passId, undefined, show);
    await expect.poll(note).toMatch(/^Fetching 2 files/);
  });
  expect(await note()).toBeNull();
});
