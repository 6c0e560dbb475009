import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { runOf } from "@/lib/services/testing/runs";
import { launchRealWorker } from "@/lib/worker/testing/launch-worker";

const patiently = { timeout: 60_000 };
const TWO_BRANCHES = `steps:
  - { id: open, type: open }
  - { id: slow, type: reviewer, agent: qa, needs: open }
  - { id: quick, type: reviewer, agent: security, needs: open }
  - { id: after_slow, type: reviewer, agent: architect, needs: slow }
  - { id: after_quick, type: reviewer, agent: engineer, needs: quick }
  - { id: end, type: finalize, needs: [after_slow, after_quick] }`;

test("a step starts once its own needs are done, and after a kill the steps may finish in another order", async () => {
  let qaHangs = true;
  const { caller, pullRequestId, model } = await startReviewHarness({
    script: panelScript({ review: ({ role }) => (role === "qa" && qaHangs ? new Promise(() => {}) : undefined) }),
  });
  await invoke(caller, "savePipeline", { name: "mine", after: 0, yaml: TWO_BRANCHES });
  const { runId } = await invoke(caller, "runPipeline", { pipeline: "mine", pullRequestId });
  const finished = async () =>
    (await db().stepRun.findMany({ where: { runId, status: "finished" }, orderBy: { finishedAt: "asc" } })).map(
      ({ node }) => node,
    );
  const asked = () => model.requests.map((request) => readAgentTurn(request).role).sort();

  const kill = launchRealWorker();
  await expect.poll(finished, patiently).toEqual(["open", "quick", "after_quick"]);
  await expect.poll(asked, patiently).toEqual(["engineer", "qa", "security"]);
  await kill();

  qaHangs = false;
  launchRealWorker();
  await expect.poll(() => runOf(runId), patiently).toMatchObject({ status: "finished", attempt: 1 });
  expect(await finished()).toEqual(["open", "quick", "after_quick", "slow", "after_slow", "end"]);
  expect(asked()).toEqual(["architect", "engineer", "qa", "qa", "security"]);
});
