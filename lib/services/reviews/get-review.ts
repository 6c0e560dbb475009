import { z } from "zod";
import { loadCheckReports } from "@/lib/db/check-reports";
import { db } from "@/lib/db/client";
import type { StepRun, WorkStatus } from "@/lib/db/generated/client";
import { ledgerOfPass } from "@/lib/db/pass-facts";
import { statusAndProblemOf } from "@/lib/db/pass-status";
import { assess } from "@/lib/review/assess";
import type { PassChecks } from "@/lib/review/axes/assess-axes";
import type { AxisResult } from "@/lib/review/axes/axis";
import type { Cohort } from "@/lib/review/cohort";
import type { ReviewSpend } from "@/lib/review/cost/spend";
import type { Coverage, ReviewerCoverage } from "@/lib/review/coverage";
import type { Ledger } from "@/lib/review/finding";
import { graphSchema, type GraphNode } from "@/lib/review/graph";
import { levelSchema, type Level } from "@/lib/review/levels";
import { hasVerdict, type PassStatus } from "@/lib/review/pass";
import { DEFAULT_PIPELINE } from "@/lib/review/pipelines/built-ins";
import { retriedWith, writesOwed } from "@/lib/review/pipelines/step-kinds";
import { passPlanSchema } from "@/lib/review/plan";
import { describeReading } from "@/lib/review/rereview/reading";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";
import { agentRunView, OLDEST_FIRST, parseAgentRun, type AgentRunView } from "@/lib/services/runs/agent-run-view";
import { spendOfRun } from "@/lib/services/runs/spend-of-run";

export interface PassView {
  id: string;
  runId: string;
  number: number;
  status: PassStatus;
  problem: string | null;
  level: Level;
  headSha: string;
  baseRef: string;
  walkthrough: string | null;
  requestedBy: string;
  createdAt: string;
}

export interface StepView extends Pick<GraphNode, "id" | "title"> {
  status: WorkStatus | "waiting";
  note: string | null;
  /** It finished, but left work undone that a retry of it would do. */
  canRetry: boolean;
}

export interface CoverageView extends Omit<Coverage, "reviewers"> {
  reviewers: Omit<ReviewerCoverage, "owed">[];
}

/** The facts of a pass. The page derives findings and verdict from them itself, so that triage shows at once. */
export interface ReviewView {
  pass: PassView;
  steps: StepView[];
  /** What its pipeline has yet to do on GitHub. */
  writesOwed: string[];
  /** Oldest first. */
  agentRuns: AgentRunView[];
  /** Null until the pass has a plan. */
  coverage: CoverageView | null;
  /** The repository's rule files that the agents were given. */
  ruleFiles: string[];
  /** What it was given to read, in a sentence. Null unless it builds on an earlier pass. */
  reading: string | null;
  spend: ReviewSpend;
  axes: AxisResult[];
  checks: PassChecks;
  /** Riskiest first. */
  cohorts: Cohort[];
  /** The pipeline that made it, where that is not `pr_review`. */
  pipeline: string | null;
  hasJuries: boolean;
  ledger: Ledger;
}

/** The latest pass of a pull request, or the one of that number as it stood; null when it has none. */
export const getReview = defineQuery({
  permission: "read",
  input: pullAddressSchema.extend({ pass: z.int32().optional() }),
  async run(caller, { pass, ...address }): Promise<ReviewView | null> {
    const { id: pullRequestId } = await findPull(caller, address);
    const row = await db().pass.findFirst({
      where: pass === undefined ? { activeIn: { pullRequestId } } : { space: { pullRequestId }, number: pass },
      include: {
        panels: { select: { id: true }, take: 1 },
        run: {
          include: {
            steps: true,
            agentRuns: OLDEST_FIRST,
          },
        },
      },
    });
    if (!row) return null;
    const ledger = await ledgerOfPass(db(), row);
    const level = levelSchema.parse(row.level);
    const agentRuns = row.run.agentRuns.map(parseAgentRun);
    const plan = passPlanSchema.nullable().parse(row.plan);
    const reports = await loadCheckReports(db(), row.id);
    const assessment = plan && assess({ plan, ledger, agentRuns, reports });
    const { id, runId, number, headSha, baseRef, walkthrough, run } = row;
    const { status, problem } = statusAndProblemOf(row, run);
    const graph = graphSchema.parse(run.graph);
    const { scope } = runSettingsSchema.parse(run.settings);
    const askedNoModel = hasVerdict(status) && agentRuns.length === 0;
    return {
      pass: {
        id,
        runId,
        number,
        status,
        problem,
        level,
        headSha,
        baseRef,
        walkthrough,
        requestedBy: run.startedBy,
        createdAt: row.createdAt.toISOString(),
      },
      steps: graph.nodes.map((node) => stepView(node, run.steps)),
      writesOwed: run.dryRun ? [] : writesOwed(graph, run.steps),
      agentRuns: agentRuns.map(agentRunView),
      coverage: assessment && coverageView(assessment.coverage),
      ruleFiles: plan?.ruleFiles ?? [],
      reading: plan && describeReading(plan, { scope, headSha, askedNoModel }),
      spend: await spendOfRun(run),
      axes: assessment?.axes ?? [],
      checks: { gates: plan?.gates ?? [], changeId: plan?.changeId ?? "", reports },
      cohorts: plan?.cohorts ?? [],
      pipeline: run.pipeline === DEFAULT_PIPELINE ? null : run.pipeline,
      hasJuries: row.panels.length > 0,
      ledger,
    };
  },
});

function stepView({ id, title, type }: GraphNode, steps: StepRun[]): StepView {
  const step = steps.find(({ node }) => node === id);
  const canRetry = step?.status === "finished" && retriedWith({ type }, step).length > 0;
  return { id, title, status: step?.status ?? "waiting", note: step?.note ?? null, canRetry };
}

function coverageView(coverage: Coverage): CoverageView {
  const reviewers = coverage.reviewers.map(({ role, problem, confidence }) => ({ role, problem, confidence }));
  return { ...coverage, reviewers };
}
