import type { Assessment } from "@/lib/review/assess";
import type { CheckReport } from "@/lib/review/axes/check-report";
import type { Cohort } from "@/lib/review/cohort";
import type { ReviewSpend, Spend } from "@/lib/review/cost/spend";
import type { Disagreement } from "@/lib/review/disagreement";
import type { Endorsement, Finding, Fold, Past, RaisedIn } from "@/lib/review/finding";
import type { FixReport } from "@/lib/review/fix";
import type { Level } from "@/lib/review/levels";
import type { JuryReport } from "@/lib/review/panels/jury";
import { panelJson } from "@/lib/review/panels/panel-json";
import { ranksOf } from "@/lib/review/ranking";
import type { Proof } from "@/lib/review/replay/proof";
import { axisJson } from "./axes-json";

/** A finished review, as every report format takes it. */
export interface ReviewReport extends Assessment {
  level: Level;
  walkthrough: string | null;
  /** What the steps want the reader to know, such as that the lead failed. */
  notes: string[];
  ruleFiles: string[];
  cohorts: Cohort[];
  reports: CheckReport[];
  spend: ReviewSpend;
  /** Only where one was asked for on the command line. */
  jury?: { report: JuryReport; spend: ReviewSpend };
  fixes?: FixReport[];
  /** Only where the command line remembers the branch. `remembered`: it had not changed, and no reviewer was asked. */
  memory?: { remembered: boolean; dismissals: { id: string; reason: string | null }[] };
}

/** The version 1 report. Programs read it: fields may be added, but never changed or removed. */
export function jsonReport(report: ReviewReport): Record<string, unknown> {
  const { verdict, level, walkthrough, notes, spend } = report;
  return {
    version: 1,
    verdict: verdict.outcome,
    incomplete: verdict.incomplete,
    confidence: verdict.confidence,
    level,
    counts: verdict.counts,
    reasons: verdict.reasons.map(({ text }) => text),
    walkthrough: walkthrough ?? "",
    notes,
    disagreements: report.disagreements.map(disagreementJson),
    usage: usageJson(spend),
    ...(report.jury && { jury: { ...panelJson(report.jury.report), usage: usageJson(report.jury.spend) } }),
    ...(report.fixes && { fixes: report.fixes.map(fixJson) }),
    ...(report.memory && { memory: report.memory }),
    rule_files: report.ruleFiles,
    findings: report.findings.map(findingJsonAmong(report.findings)),
    axes: report.axes.map((axis) => axisJson(axis, report.reports)),
    cohorts: report.cohorts,
    files: report.coverage.files,
  };
}

function fixJson({ findings, title, label, reason, reading, shownPatch }: FixReport): Record<string, unknown> {
  return { finding_ids: findings.map(({ findingId }) => findingId), title, label, reason, reading, patch: shownPatch };
}

export function usageJson(spend: ReviewSpend): Record<string, unknown> {
  const agents = spend.agents.map((own) => ({ agent: own.agent, model: own.model, ...spendJson(own) }));
  return { ...spendJson(spend), prices_date: spend.pricesDate, agents };
}

function spendJson({
  inputTokens,
  cachedTokens,
  outputTokens,
  cost,
  estimated = false,
}: Spend): Record<string, unknown> {
  return {
    input_tokens: inputTokens,
    cached_tokens: cachedTokens,
    output_tokens: outputTokens,
    cost_usd: cost,
    estimated,
  };
}

/** @param all the review's findings, among which each has its rank */
export function findingJsonAmong(all: Finding[]): (finding: Finding) => Record<string, unknown> {
  const ranks = ranksOf(all);
  return (finding) => ({ ...findingJson(finding), rank: ranks.get(finding.id) ?? null });
}

function findingJson(finding: Finding): Record<string, unknown> {
  const { id, kind, priority, category, status, title, body, lines, confidence, bucket } = finding;
  const endorsement = ({ author, ...said }: Endorsement): Record<string, unknown> => ({ author: author.name, ...said });
  return {
    id,
    kind,
    priority,
    category,
    status,
    title,
    body,
    trail: finding.trail,
    file_path: finding.path,
    start_line: lines?.start ?? null,
    end_line: lines?.end ?? null,
    side: lines?.side ?? null,
    confidence,
    original_code: finding.originalCode,
    suggested_code: finding.suggestedCode,
    author: finding.author.name,
    up_front: finding.upFront,
    bucket,
    past: finding.past && pastJson(finding.past),
    fold: finding.fold && foldJson(finding.fold),
    raised_in: finding.raisedIn ? raisedInJson(finding.raisedIn) : null,
    proof: finding.proof ? proofJson(finding.proof) : null,
    confirmed_by: finding.confirmations.map(endorsement),
    disputed_by: finding.disputes.map(endorsement),
    opinions: finding.filings.map((filing) => ({
      author: filing.author.name,
      kind: filing.kind,
      priority: filing.priority,
      confidence: filing.confidence,
      title: filing.title,
      body: filing.body,
    })),
  };
}

export function proofJson({ label, reason, headSha, test, runs }: Proof): Record<string, unknown> {
  return {
    label,
    reason,
    runs,
    head_sha: headSha || null,
    test: test && { path: test.path, content: test.content, command: test.command },
  };
}

function pastJson({ codeChanged, foundAgain, check }: Past): Record<string, unknown> {
  return {
    code_changed: codeChanged,
    found_again: foundAgain,
    check: check && { head_sha: check.headSha, result: check.result, evidence: check.evidence },
  };
}

function raisedInJson({ threadId, author, canWrite, url }: RaisedIn): Record<string, unknown> {
  return { author, can_write: canWrite, url, thread_id: threadId };
}

function foldJson(fold: Fold): Record<string, string> {
  return fold.by === "rule" ? { by: fold.by, rule_id: fold.ruleId, text: fold.text } : fold;
}

export function disagreementJson({ type, path, line, sides }: Disagreement): Record<string, unknown> {
  return {
    type,
    file_path: path,
    line,
    sides: sides.map(({ findingId, author, rating, title, text }) => ({
      finding_id: findingId,
      author: author.name,
      kind: rating?.kind ?? null,
      priority: rating?.priority ?? null,
      title,
      text,
    })),
  };
}
