import { expect, test } from "vitest";
import { pipelineScript, ROUNDING } from "@/lib/sample/testing/pipeline-script";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { agentOf } from "./testing/agent-of";

test("an agent lists the pipelines and follows a run, and without the publish scope gets only a dry one", async () => {
  const { caller, pull, work } = await startReviewHarness({ script: pipelineScript() });
  const { call } = await agentOf(caller, "Editor", ["read", "review"]);
  expect((await call("list_pipelines", {})).pipelines.slice(0, 2)).toMatchObject([
    { name: "pr_review", built_in: true, writes_to_github: [], triggers: ["manual"] },
    { name: "cross_review", writes_to_github: ["posts a comment"] },
  ]);

  const request = { pipeline: "cross_review", repo_full_name: "Acme/Shop", pr_number: pull.ref.number };
  await expect(call("run_pipeline", request)).rejects.toThrow(/publish/);
  const { run_id, ...started } = await call("run_pipeline", { ...request, dry_run: true });
  expect(started).toMatchObject({ status: "queued", already_running: false, verdict: null, incomplete: true });
  expect(await call("run_pipeline", { ...request, dry_run: true })).toMatchObject({ run_id, already_running: true });

  const [ended] = await Promise.all([call("get_pipeline_run", { run_id, wait_seconds: 30 }), work(run_id)]);
  expect(ended).toMatchObject({ status: "finished", dry_run: true, incomplete: false, pr_number: pull.ref.number });
  expect(ended.steps.at(-1)).toMatchObject({ type: "comment", text: expect.stringContaining(ROUNDING) });
  expect(await pull.issueComments()).toEqual([]);
  await expect(call("get_pipeline_run", { run_id: "none" })).rejects.toThrow("no such run");
});
