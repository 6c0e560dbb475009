import { randomUUID } from "node:crypto";
import type { PullRequestInfo } from "@/lib/github/types";
import type { Destination } from "@/lib/outbound/github-writes";
import { DEFAULT_LAYOUT } from "@/lib/review/publish/layout";
import { writeKeyOf } from "@/lib/review/publish/markers";
import { commentableIn } from "@/lib/review/publish/place";
import { planPublication, type PublishFacts } from "@/lib/review/publish/plan";
import { unattendedDraft, type PublishOptions } from "@/lib/review/publish/selection";
import { postedIds, selfDescribingIds } from "@/lib/review/publish/self-describing";
import type { Write } from "@/lib/review/publish/write";
import type { ReviewReport } from "@/lib/review/report/json-report";
import { redactTexts } from "@/lib/outbound/redact-texts";

export interface PlannedWrites {
  /** Empty when the pull request already says all that this review would. */
  writes: Write[];
  /** With every finding in the body. */
  fallback: Write[];
}

/** Plans a review against what GitHub holds, which is all the memory that this command has. */
export async function planWrites(
  { gitHub, pull: ref }: Destination,
  sender: string,
  pull: PullRequestInfo,
  report: ReviewReport,
  options: PublishOptions,
): Promise<PlannedWrites> {
  const [repository, patches, reviews, comments, followUps] = await Promise.all([
    gitHub.getRepository(ref),
    gitHub.listPatches(ref),
    gitHub.listReviews(ref),
    gitHub.listReviewComments(ref),
    gitHub.listIssueComments(ref),
  ]);
  const { verdict, coverage } = report;
  const posted = postedIds([...reviews, ...comments, ...followUps], sender);
  const saying = `cli.${verdict.outcome}${verdict.incomplete ? "-incomplete" : ""}.`;
  const redacted = await redactTexts({
    key: `${saying}${pull.headSha.slice(0, 12)}.${randomUUID().slice(0, 8)}`,
    findings: report.findings,
    verdict,
    axes: report.axes,
    files: coverage.files,
    walkthrough: posted.size > 0 ? null : report.walkthrough,
    reviewed: pull,
    pull,
    repositoryUrl: repository.htmlUrl,
    commentable: commentableIn(patches),
    sender,
    publisher: { name: `${sender}, from the command line`, login: sender },
    resolvers: new Map(),
    changes: new Map(),
    unticked: [],
    ticked: [],
    note: "",
    commentOnly: false,
    layout: DEFAULT_LAYOUT,
    earlier: {
      posted,
      fixedIds: new Set(),
      threads: new Map(),
      heldBackIds: new Set(),
      reviews,
      comments,
      isUpdate: false,
    },
  });
  const renamed = withIds(
    redacted,
    selfDescribingIds(redacted.findings, posted.keys(), new Set(coverage.files.map(({ path }) => path))),
  );
  const facts = { ...renamed, ...unattendedDraft(renamed, options) };
  const { writes, event } = planPublication(facts);

  const last = reviews.findLast((review) => writeKeyOf(review, sender) !== null);
  const lastKey = (last && writeKeyOf(last, sender)) ?? "";
  // An approval is of one commit, so it is given again after a push.
  const saidAlready =
    event === "APPROVE"
      ? last?.state === "APPROVED" && lastKey.startsWith(saying + pull.headSha.slice(0, 12))
      : lastKey.startsWith(saying) && last?.state !== "DISMISSED";
  const hasNews = !saidAlready || writes.some(({ kind, findingIds }) => kind === "dismissal" || findingIds.length > 0);
  return hasNews
    ? { writes, fallback: planPublication({ ...facts, commentable: new Map() }).writes }
    : { writes: [], fallback: [] };
}

function withIds(facts: PublishFacts, ids: Map<string, string>): PublishFacts {
  const renamed = (id: string): string => ids.get(id) ?? id;
  const reasons = facts.verdict.reasons.map((reason) => ({
    ...reason,
    findingId: reason.findingId && renamed(reason.findingId),
  }));
  const findings = facts.findings.map((finding) => ({
    ...finding,
    id: renamed(finding.id),
    filings: finding.filings.map((filing) => ({ ...filing, id: renamed(filing.id) })),
  }));
  return { ...facts, findings, verdict: { ...facts.verdict, reasons } };
}
