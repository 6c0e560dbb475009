import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Prisma, RunStatus, StepRun, WorkStatus } from "@/lib/db/generated/client";
import { formatRepoRef } from "@/lib/github/references";
import type { ReviewSpend } from "@/lib/review/cost/spend";
import { graphSchema, hasStep, type GraphNode } from "@/lib/review/graph";
import { outsideAgentName } from "@/lib/review/outside-agent";
import { isStale } from "@/lib/review/pass";
import { decisionOf, whyUndecidable } from "@/lib/review/pipelines/gate";
import { writesOwed } from "@/lib/review/pipelines/step-kinds";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { findingReason, verdictSchema, type Verdict } from "@/lib/review/verdict";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import { agentRunView, OLDEST_FIRST, parseAgentRun, type AgentRunView } from "@/lib/services/runs/agent-run-view";
import { noSuchRun } from "@/lib/services/runs/control";
import { spendOfRun } from "@/lib/services/runs/spend-of-run";
import { defineQuery } from "@/lib/services/use-case";
import { loadPresentReview } from "./present-review";

const include = {
  repository: true,
  pullRequest: { select: { number: true, title: true, headSha: true, baseRef: true, state: true } },
  steps: { where: { output: { not: null } }, select: { node: true, output: true } },
  pass: {
    select: { id: true, number: true, verdict: true, spaceId: true, headSha: true, baseRef: true, activeIn: true },
  },
} satisfies Prisma.RunInclude;
const omit = { settings: true } as const;
type Row = Prisma.RunGetPayload<{ include: typeof include; omit: typeof omit }>;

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
  /** Null until a person has decided on an approval. */
  decision: "approved" | "rejected" | null;
  /** With an approval, the verdict is the present one of the run's commit. */
  pass: { number: number; spaceId: string; verdict: Verdict | null } | null;
}

async function rowOf(row: Row): Promise<RunRow> {
  const { id, version, status, problem, dryRun, trigger, headSha, repository, pullRequest, pass } = row;
  const graph = graphSchema.parse(row.graph);
  // The latest pass's own copy of its verdict is kept up to date.
  const present =
    pass?.verdict && !pass.activeIn && hasStep(graph, "approval") ? await loadPresentReview(db(), pass.id) : null;
  return {
    id,
    pipeline: row.pipeline ?? "",
    version,
    status,
    problem,
    dryRun,
    trigger,
    headSha,
    startedBy: row.viaToken ? outsideAgentName(row.startedBy, row.viaToken) : row.startedBy,
    createdAt: row.createdAt.toISOString(),
    repository: repository && formatRepoRef(repository),
    pull: repository &&
      pullRequest && {
        owner: repository.owner,
        repo: repository.name,
        number: pullRequest.number,
        title: pullRequest.title,
      },
    stale: pullRequest !== null && pass !== null && isStale(pass, pullRequest),
    decision: decisionOf(graph, Object.fromEntries(row.steps.map((step) => [step.node, step]))),
    pass: pass && {
      number: pass.number,
      spaceId: pass.spaceId,
      verdict: present?.assessment.verdict ?? verdictSchema.nullable().parse(pass.verdict),
    },
  };
}

/** Those that wait for a person first, then the latest. */
export const listPipelineRuns = defineQuery({
  permission: "read",
  input: z.object({ pipeline: z.string().optional(), limit: z.int().min(1).max(2_000).default(25) }),
  async run({ workspaceId }, { pipeline, limit }): Promise<{ rows: RunRow[]; hasMore: boolean }> {
    const latest = (status: Prisma.RunWhereInput["status"]): Promise<Row[]> =>
      db().run.findMany({
        where: { workspaceId, kind: "pipeline", pipeline, status },
        include,
        omit,
        orderBy: { createdAt: "desc" },
        take: limit + 1,
      });
    const rows = (await Promise.all([latest("waiting"), latest({ not: "waiting" })])).flat();
    return { rows: await Promise.all(rows.slice(0, limit).map(rowOf)), hasMore: rows.length > limit };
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

/** What a person should know before deciding on an approval. */
export interface GateView {
  verdict: Verdict;
  /** The findings that only a dry run has filed, worst first. */
  dryRunOnly: string[];
  underWay: boolean;
  /** Why nobody can decide now. */
  refusal: string | null;
}

export interface RunView extends RunRow {
  /** Null unless it waits for a person. */
  gate: GateView | null;
  title: string;
  inputs: Record<string, string>;
  /** What it has yet to do on GitHub. */
  writesOwed: string[];
  steps: RunStepView[];
  spend: ReviewSpend;
}

export const getPipelineRun = defineQuery({
  permission: "read",
  input: z.object({ runId: z.string() }),
  async run({ workspaceId }, { runId }): Promise<RunView> {
    const row = await db().run.findFirst({ where: { id: runId, workspaceId, kind: "pipeline" }, include, omit });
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
    return {
      ...(await rowOf(row)),
      gate: await gateOf(row),
      title,
      inputs,
      steps,
      writesOwed: run.dryRun ? [] : writesOwed(graph, run.steps),
      spend: await spendOfRun(run),
    };
  },
});

async function gateOf({ status, trigger, pullRequest, pass }: Row): Promise<GateView | null> {
  if (status !== "waiting" || !pass || !pullRequest) return null;
  const present = await loadPresentReview(db(), pass.id);
  return (
    present && {
      verdict: present.assessment.verdict,
      dryRunOnly: present.dryRunOnly.map((finding) => findingReason(finding).text),
      underWay: present.underWay,
      refusal: whyUndecidable(pass, pullRequest, trigger),
    }
  );
}

function statusOf(step: StepRun | undefined, run: RunStatus): RunStepView["status"] {
  if (!step) return "pending";
  if (step.skipped) return "skipped";
  return step.status === "running" && run === "waiting" ? "waiting" : step.status;
}
