import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { postgresFindingStore } from "./finding-store";

test("a merge that was planned before a dismissal does not close the other finding with it", async () => {
  const script = panelScript({ review: () => ({ calls: [addFinding("One"), addFinding("Two"), finish()] }) });
  const { review, caller, workspace, assessment } = await startReviewHarness({ script });
  const { passId, findings } = await review("light");
  await invoke(caller, "triageReview", { passId, steps: [{ type: "dismiss", findingId: findings[0].id }] });

  const { spaceId, runId } = await db().pass.findUniqueOrThrow({ where: { id: passId } });
  const store = postgresFindingStore({ workspaceId: workspace.id, spaceId, passId, runId, attempt: 1 });
  await store.merge([{ filingId: findings[1].id, into: findings[0].id }]);
  expect((await assessment(passId)).findings.map(({ status }) => status)).toEqual(["dismissed", "open"]);
});
