import { publicUrl } from "@/lib/config/addresses";
import { usageJson } from "@/lib/review/report/json-report";
import { isUnderWay } from "@/lib/review/run-status";
import { sumUsage } from "@/lib/review/usage";
import type { RunView } from "@/lib/services/pipelines/get-runs";
import { invoke } from "@/lib/services/registry";
import { repositoryIdOf } from "./find-repository";
import type { Handler } from "./handler";
import { addressOf, pullAddedIfNew } from "./review-handlers";
import { waitUntil } from "./wait-until";

export const listPipelines: Handler<"list_pipelines"> = async (caller) => ({
  pipelines: (await invoke(caller, "listPipelines", {})).map(
    ({ name, version, description, inputs, writes, graph, triggers }) => ({
      name,
      version,
      description,
      inputs,
      built_in: version === null,
      writes_to_github: writes,
      steps: graph.nodes.map(({ id, type, needs }) => ({ id, type, needs })),
      triggers: ["manual", ...triggers.map(({ rule }) => rule.event)],
    }),
  ),
});

export const getPipelineRun: Handler<"get_pipeline_run"> = async (
  caller,
  { run_id: runId, wait_seconds: seconds },
  signal,
) => {
  const read = (): Promise<RunView> => invoke(caller, "getPipelineRun", { runId });
  const hasPaused = async (): Promise<boolean> => !isUnderWay((await read()).status);
  await waitUntil(hasPaused, { workspaceId: caller.workspaceId, seconds, signal });
  const [run, { workspace }] = await Promise.all([read(), invoke(caller, "getViewer", {})]);
  const { pipeline, version, status, problem, stale, pass } = run;
  return {
    run_id: runId,
    pipeline,
    version,
    status,
    problem,
    stale,
    decision: run.decision,
    dry_run: run.dryRun,
    url: `${publicUrl()}/w/${workspace.slug}/pipelines/runs/${runId}`,
    repo_full_name: run.repository,
    pr_number: run.pull?.number ?? null,
    head_sha: run.headSha,
    space_id: pass?.spaceId ?? null,
    verdict: pass?.verdict?.outcome ?? null,
    incomplete: pass?.verdict?.incomplete ?? true,
    steps: run.steps.map(({ node: { id, type }, agentRuns, ...step }) => {
      const { inputTokens, outputTokens } = sumUsage(agentRuns);
      return { id, type, ...step, tokens: inputTokens + outputTokens };
    }),
    usage: usageJson(run.spend),
  };
};

export const runPipeline: Handler<"run_pipeline"> = async (
  caller,
  { pipeline, repo_full_name, pr_number, issue_number, inputs, dry_run },
  signal,
) => {
  const pull = pr_number === undefined ? null : await pullAddedIfNew(caller, addressOf(repo_full_name, pr_number));
  const target = pull ? { pullRequestId: pull.id } : { repositoryId: await repositoryIdOf(caller, repo_full_name) };
  const { status, runId } = await invoke(caller, "runPipeline", {
    ...target,
    pipeline,
    inputs,
    issueNumber: issue_number,
    dryRun: dry_run,
  });
  return {
    ...(await getPipelineRun(caller, { run_id: runId, wait_seconds: 0 }, signal)),
    already_running: status === "already_running",
  };
};
