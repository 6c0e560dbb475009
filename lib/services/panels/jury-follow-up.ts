import { AppError } from "@/lib/app-error";
import type { Panel } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { Assessment } from "@/lib/review/assess";
import { directionOf, juryReportSchema, type JuryReport } from "@/lib/review/panels/jury";
import { isFiledAlready, statementOf, type IssueStatement } from "@/lib/review/panels/jury-issues";
import { claimOf, subjectOf, topicOf, type CodeSubject, type JuryTopic } from "@/lib/review/panels/jury-subject";
import { panelRequestSchema } from "@/lib/review/panels/panel";
import { redact } from "@/lib/secrets/redact";
import { stableId } from "@/lib/util/stable-id";

export type Jury = Pick<Panel, "id" | "topic" | "request" | "report">;

/** What can still be done with a jury's report, given the review as it is now. */
export interface JuryFollowUp {
  /** A new jury would be asked something else. */
  outOfDate: boolean;
  /** The deciding findings that it was shown as they stand, if it passed the verdict. */
  dismissibleIds: string[];
  /** Its issues that no finding covers, each with the id that it would be filed under. */
  unfiled: (IssueStatement & { id: string })[];
}

export function idOfIssue(panelId: string, { location, issue }: JuryReport["issues"][number]): string {
  return stableId(panelId, location, issue);
}

/** Null unless it is a jury on a review. */
export async function followUpOfJury(jury: Jury, assessment: Assessment): Promise<JuryFollowUp | null> {
  const request = panelRequestSchema.parse(jury.request);
  const topic = topicOf(jury.topic);
  if (!topic || request.kind !== "jury" || request.subject.mode !== "code") return null;
  const asked = request.subject;
  const report = juryReportSchema.safeParse(jury.report).data;

  const seen = new Set(asked.claims);
  // The stored claims were redacted, which is too slow to repeat for those that it left as they were.
  const saw = async (claim: string): Promise<boolean> => seen.has(claim) || seen.has(storable(await redact(claim)));
  const now = subjectNow(topic, assessment);
  const isCurrent =
    now?.claims.length === asked.claims.length &&
    (topic.on !== "verdict" || now.stance === asked.stance) &&
    (await Promise.all(now.claims.map(saw))).every(Boolean);

  const dismissibleIds: string[] = [];
  if (topic.on === "verdict" && report && directionOf(report.result) === "PASS") {
    const deciding = new Set(assessment.verdict.reasons.map(({ findingId }) => findingId));
    for (const finding of assessment.findings)
      if (deciding.has(finding.id) && (await saw(claimOf(finding)))) dismissibleIds.push(finding.id);
  }
  return {
    outOfDate: !isCurrent,
    dismissibleIds,
    unfiled: report ? unfiledIssues(jury, asked, report, assessment) : [],
  };
}

function subjectNow(topic: JuryTopic, assessment: Assessment): CodeSubject | null {
  try {
    return subjectOf(topic, assessment);
  } catch (error) {
    if (error instanceof AppError && error.code === "not_found") return null;
    throw error;
  }
}

function unfiledIssues(
  jury: Jury,
  { claims }: CodeSubject,
  { issues, votes }: JuryReport,
  { findings, coverage }: Assessment,
): JuryFollowUp["unfiled"] {
  const paths = coverage.files.map(({ path }) => path);
  const taken = new Set(findings.flatMap(({ filings }) => filings.map(({ id }) => id)));
  return issues.flatMap((issue) => {
    const id = idOfIssue(jury.id, issue);
    const statement = statementOf(issue, votes.length, paths);
    if (taken.has(id) || (issue.claimed && claims.length > 0) || isFiledAlready(statement, findings)) return [];
    taken.add(id);
    return { ...statement, id };
  });
}
