import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Prisma, RunStatus, StepRun, WorkStatus } from "@/lib/db/generated/client";
import { formatRepoRef } from "@/lib/github/references";
import type { ReviewSpend } from "@/lib/review/cost/spend";
import { graphSchema, type GraphNode } from "@/lib/review/graph";
import { outsideAgentName } from "@/lib/review/outside-agent";
import { writesOf } from "@/lib/review/pipelines/step-kinds";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { verdictSchema, type Verdict } from "@/lib/review/verdict";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import { agentRunView, OLDEST_FIRST, parseAgentRun, type AgentRunView } from "@/lib/services/review/agent-run-view";
import { spendOfRun } from "@/lib/services/review/spend-of-run";
import { defineQuery } from "@/lib/services/use-case";
import { noSuchRun } from "./find-run";

const include = {
  repository: true,
  startedBy: true,
  pullRequest: { select: { number: true, title: true, headSha: true } },
  run: { select: { pass: { select: { number: true, verdict: true, spaceId: true } } } },
} satisfies Prisma.PipelineRunInclude;

export interface RunRow {
  id: string;
  pipeline: string;
  version: number | null;
  status: RunStatus;
  problem: string | null;
  dryRun: boolean;
  /** Null for one that was started by hand. */
  trigger: string | null;
  startedBy: string;
  createdAt: string;
  repository: string | null;
  pull: (PullAddress & { title: string }) | null;
  headSha: string | null;
  stale: boolean;
  pass: { number: number; spaceId: string; verdict: Verdict | null } | null;
}

function rowOf(row: Prisma.PipelineRunGetPayload<{ include: typeof include }>): RunRow {
  const {
    runId: id,
    pipeline,
    version,
    status,
    problem,
    dryRun,
    trigger,
    headSha,
    repository,
    pullRequest,
    run,
    startedBy,
    viaToken,
  } = row;
  return {
    id,
    pipeline,
    version,
    status,
    problem,
    dryRun,
    trigger,
    headSha,
    startedBy: viaToken ? outsideAgentName(startedBy.name, viaToken) : startedBy.name,
    createdAt: row.createdAt.toISOString(),
    repository: repository && formatRepoRef(repository),
    pull: repository &&
      pullRequest && {
        owner: repository.owner,
        repo: repository.name,
        number: pullRequest.number,
        title: pullRequest.title,
      },
    stale: pullRequest !== null && pullRequest.headSha !== headSha,
    pass: run.pass && { ...run.pass, verdict: verdictSchema.nullable().parse(run.pass.verdict) },
  };
}

/** Those that wait for a person first, then the latest. */
export const listPipelineRuns = defineQuery({
  permission: "read",
  input: z.object({ pipeline: z.string().optional(), limit: z.int().min(1).max(2_000).default(25) }),
  async run({ workspaceId }, { pipeline, limit }): Promise<{ rows: RunRow[]; hasMore: boolean }> {
    const latest = (status: Prisma.PipelineRunWhereInput["status"]): Promise<RunRow[]> =>
      db()
        .pipelineRun.findMany({
          where: { workspaceId, pipeline, status },
          include,
          orderBy: { createdAt: "desc" },
          take: limit + 1,
        })
        .then((rows) => rows.map(rowOf));
    const rows = (await Promise.all([latest("waiting"), latest({ not: "waiting" })])).flat();
    return { rows: rows.slice(0, limit), hasMore: rows.length > limit };
  },
});

export interface RunStepView {
  node: GraphNode;
  status: WorkStatus | "pending" | "waiting" | "skipped";
  note: string | null;
  output: string | null;
  /** What it said or sent, in Markdown. */
  text: string | null;
  /** Null until it has ended. */
  seconds: number | null;
  agentRuns: AgentRunView[];
}

export interface RunView extends RunRow {
  title: string;
  inputs: Record<string, string>;
  writes: string[];
  steps: RunStepView[];
  spend: ReviewSpend;
}

export const getPipelineRun = defineQuery({
  permission: "read",
  input: z.object({ runId: z.string() }),
  async run({ workspaceId }, { runId }): Promise<RunView> {
    const row = await db().pipelineRun.findFirst({ where: { runId, workspaceId }, include });
    if (!row) throw noSuchRun();
    const run = await db().run.findUniqueOrThrow({
      where: { id: runId },
      include: { steps: true, agentRuns: OLDEST_FIRST },
    });
    const graph = graphSchema.parse(run.graph);
    const { title, inputs } = runSettingsSchema.parse(run.settings);
    const agentRuns = run.agentRuns.map(parseAgentRun).map(agentRunView);
    const steps = graph.nodes.map((node): RunStepView => {
      const step = run.steps.find((each) => each.node === node.id);
      const { note = null, output = null, text = null } = step ?? {};
      return {
        node,
        note,
        output,
        text,
        status: statusOf(step, row.status),
        seconds: step?.finishedAt ? (step.finishedAt.getTime() - step.startedAt.getTime()) / 1000 : null,
        agentRuns: agentRuns.filter((each) => each.node === node.id),
      };
    });
    return { ...rowOf(row), title, inputs, steps, writes: writesOf(graph), spend: await spendOfRun(run) };
  },
});

function statusOf(step: StepRun | undefined, run: RunStatus): RunStepView["status"] {
  if (!step) return "pending";
  if (step.skipped) return "skipped";
  return step.status === "running" && run === "waiting" ? "waiting" : step.status;
}
