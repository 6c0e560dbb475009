import { randomUUID } from "node:crypto";
import { AppError } from "@/lib/app-error";
import type { PullRequestInfo } from "@/lib/github/types";
import { seeThrough } from "@/lib/outbound/deliver";
import type { Destination } from "@/lib/outbound/github-writes";
import { MemoryRecords } from "@/lib/outbound/memory-records";
import { readCommentable } from "@/lib/outbound/read-commentable";
import { readEarlier } from "@/lib/outbound/read-earlier";
import { redactTexts } from "@/lib/outbound/redact-texts";
import { sendNext } from "@/lib/outbound/send-publication";
import type { Checkout } from "@/lib/ports/checkout";
import { draftSchema } from "@/lib/review/publish/draft";
import { historyOf } from "@/lib/review/publish/history";
import { isSaidByPerson } from "@/lib/review/publish/holds";
import { DEFAULT_LAYOUT } from "@/lib/review/publish/layout";
import { hasNews, planFallback, planPublication, type PublishFacts } from "@/lib/review/publish/plan";
import { unattendedDraft, type PublishOptions } from "@/lib/review/publish/selection";
import type { ReviewReport } from "@/lib/review/report/json-report";
import { plainLine } from "@/lib/review/report/plain";

/** The pull request as it was when it was reviewed. */
export interface ReviewedPull extends Destination {
  reviewed: PullRequestInfo;
}

export interface PublishFlags extends PublishOptions {
  /** The logins whose markers count, besides the token's own. */
  trust?: string[];
}

export type Publish = (report: ReviewReport, checkout: Checkout) => Promise<void>;

/** Fails now, before the review is paid for, if nothing could be posted. */
export async function preparePublishing(
  target: ReviewedPull,
  flags: PublishFlags,
  signal: AbortSignal,
): Promise<Publish> {
  const identity = await target.gitHub.identity();
  if (!identity)
    throw new AppError("not_configured", "--publish needs GH_TOKEN or GITHUB_TOKEN, with Pull requests: write.");
  return async (report, checkout) => say(await publish(target, identity.login, report, checkout, flags, signal));
}

/** Gives what became of it, in a sentence. */
async function publish(
  target: ReviewedPull,
  sender: string,
  report: ReviewReport,
  checkout: Checkout,
  flags: PublishFlags,
  signal: AbortSignal,
): Promise<string> {
  const { gitHub, pull, reviewed } = target;
  const history = historyOf([]);
  const [repository, commentable, earlier] = await Promise.all([
    gitHub.getRepository(pull),
    readCommentable(target, () => checkout.changes()),
    readEarlier(target, [sender, ...(flags.trust ?? [])], history),
  ]);
  const facts: PublishFacts = await redactTexts({
    ...draftSchema.parse(unattendedDraft(report, flags)),
    layout: DEFAULT_LAYOUT,
    key: `cli.${randomUUID()}`,
    findings: report.findings,
    verdict: report.verdict,
    axes: report.axes,
    files: report.coverage.files,
    walkthrough: earlier.unrecorded.findings.length > 0 ? null : report.walkthrough,
    reviewed,
    pull: reviewed,
    repositoryUrl: repository.htmlUrl,
    commentable,
    sender,
    connection: sender,
    signed: false,
    comments: [],
    publisher: { name: `${sender}, from the command line`, login: sender },
    resolvers: new Map(),
    changes: new Map(),
    earlier: { ...history, ...earlier, heldBackIds: new Set(), senders: [], isUpdate: false },
  });
  const plan = planPublication(facts);
  for (const { id, hold } of plan.candidates) {
    if (!isSaidByPerson(hold)) continue;
    const title = facts.findings.find((finding) => finding.id === id)?.title;
    say(`Held back, since ${hold.author} has raised or defended it in ${hold.url}: ${title}`);
  }
  if (!hasNews(plan, facts, earlier.unrecordedReviews)) return "Nothing new to publish.";

  const records = new MemoryRecords({ ...target, sender, writes: plan.writes, fallback: planFallback(facts), say });
  await seeThrough(() => sendNext(records), signal);
  return records.reviewUrl === null
    ? "Not published: the pull request changed or closed during the review."
    : `Published ${records.reviewUrl}`;
}

function say(text: string): void {
  process.stderr.write(`${plainLine(text)}\n`);
}
