import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { loadCheckReports } from "@/lib/db/check-reports";
import { db } from "@/lib/db/client";
import { ledgerOfPass, loadAgentRuns } from "@/lib/db/pass-facts";
import { statusAndProblemOf } from "@/lib/db/pass-status";
import { formatRepoRef } from "@/lib/github/references";
import { assess } from "@/lib/review/assess";
import { isLive } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { levelSchema } from "@/lib/review/levels";
import { isStale } from "@/lib/review/pass";
import { passPlanSchema } from "@/lib/review/plan";
import { agentPrompt } from "@/lib/review/report/agent-prompt";
import { safeFileName, type ExportFile } from "@/lib/review/report/export-file";
import { asUnfinished, stateOf, type ExportedReview, type Origin } from "@/lib/review/report/exported-review";
import { FILE_FORMATS, renderExport } from "@/lib/review/report/render-export";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { redact } from "@/lib/secrets/redact";
import { defineQuery, type Caller } from "@/lib/services/use-case";
import { findPass } from "./find-pass";
import { redactLedger } from "./redact-ledger";
import { spendOfRun } from "@/lib/services/runs/spend-of-run";

const EXTENSIONS = { markdown: "md", json: "json", sarif: "sarif" };

const SAMPLE_NOTE = "This is the sample: the model's replies were scripted.";

type StoredReview = ExportedReview & { origin: Origin };

/** Any pass as a file, in whatever state it is. A replaced pass is given as it stood then. */
export const exportReview = defineQuery({
  permission: "read",
  input: z.object({ passId: z.string(), format: z.enum(FILE_FORMATS) }),
  async run(caller, { passId, format }): Promise<ExportFile> {
    const review = await loadReview(caller, passId);
    return { name: nameOf(review, "review", EXTENSIONS[format]), text: await renderExport(review, format) };
  },
});

/** A pass's live findings, or one of them, as a prompt for a coding agent. */
export const exportPrompt = defineQuery({
  permission: "read",
  input: z.object({ passId: z.string(), findingId: z.string().optional() }),
  async run(caller, { passId, findingId }): Promise<ExportFile> {
    const review = await loadReview(caller, passId);
    const live = review.findings.filter(isLive);
    const only = live.find(({ id }) => id === findingId);
    if (findingId !== undefined && !only) throw new AppError("not_found", "This finding is not open in this review.");
    if (live.length === 0) throw new AppError("conflict", "This review has no open finding to put in a prompt.");
    return { name: nameOf(review, "prompt", "md"), text: agentPrompt(review, only) };
  },
});

function nameOf({ origin }: StoredReview, kind: string, extension: string): string {
  return safeFileName([kind, origin.repository, origin.number, "pass", origin.passNumber], extension);
}

async function loadReview(caller: Caller, passId: string): Promise<StoredReview> {
  await findPass(caller, passId);
  const { run, space, ...pass } = await db().pass.findUniqueOrThrow({
    where: { id: passId },
    include: {
      run: {
        include: {
          workspace: true,
          agentRuns: { orderBy: [{ startedAt: "asc" }, { id: "asc" }] },
          steps: { where: { status: "finished" }, orderBy: { startedAt: "asc" } },
        },
      },
      space: { include: { pullRequest: { include: { repository: true } } } },
    },
  });
  const [ledger, agentRuns, reports] = await Promise.all([
    ledgerOfPass(db(), pass).then(redactLedger),
    loadAgentRuns(db(), run.id),
    loadCheckReports(db(), passId),
  ]);
  const { title } = runSettingsSchema.parse(run.settings);
  const level = levelSchema.parse(pass.level);
  const { status, problem } = statusAndProblemOf(pass, run);
  const state = stateOf(status);
  const plan = passPlanSchema.nullable().parse(pass.plan);
  const assessment =
    state === "finished"
      ? assess({ plan: passPlanSchema.parse(pass.plan), ledger, agentRuns, reports })
      : asUnfinished(
          plan ? assess({ plan, ledger, agentRuns, reports }) : deriveFindings(ledger, level),
          state,
          problem,
        );
  const { repository, ...pull } = space.pullRequest;
  return {
    ...assessment,
    title,
    state,
    level,
    walkthrough: pass.walkthrough && (await redact(pass.walkthrough)),
    notes: [...(run.workspace.isSample ? [SAMPLE_NOTE] : []), ...run.steps.flatMap(({ note }) => note ?? [])],
    ruleFiles: plan?.ruleFiles ?? [],
    cohorts: plan?.cohorts ?? [],
    reports,
    spend: await spendOfRun(run),
    origin: {
      repository: formatRepoRef(repository),
      repositoryUrl: repository.htmlUrl,
      number: pull.number,
      passNumber: pass.number,
      headSha: pass.headSha,
      stale: isStale(pass, pull),
    },
  };
}
