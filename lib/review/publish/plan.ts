import type { PostedReview, PullRequestInfo, ReviewComment } from "@/lib/github/types";
import type { AxisResult } from "@/lib/review/axes/axis";
import type { FileCoverage } from "@/lib/review/coverage";
import type { Finding, Status } from "@/lib/review/finding";
import { isStale } from "@/lib/review/pass";
import type { Verdict } from "@/lib/review/verdict";
import { shortSha } from "@/lib/util/format";
import { tickedBy, unpublished, type Draft } from "./draft";
import { chooseEvent, type EventChoice } from "./event";
import { findingPassage, inlineText, moreFindings, type Source } from "./finding-text";
import { followUp, type FollowUpFacts } from "./follow-up";
import { isAmong, type Ids } from "./history";
import { holdOf, isSaidByPerson, remarksOf, type Hold } from "./holds";
import { matchPosted, type PostedFinding } from "./identity";
import { inertBlocks, inertLine } from "./inert";
import { goesFolded } from "./layout";
import { isSameLogin, isSignedReview, writeKeyOf, writeMarker } from "./markers";
import { ownWords, type OwnWords, type WordsFacts } from "./own-words";
import { MAX_BODY, paginate, type Page, type Section } from "./paginate";
import { clipToHunk, commentAt } from "./place";
import { OUTCOME_WORDS, statedIn, summarySections } from "./summary";
import type { Adoption, ReviewWrite, Write } from "./write";

/** Larger reviews start to time out at GitHub. */
export const MAX_INLINE = 30;

/** All text must be redacted already: escaping and splitting would hide a secret from the scanner. */
export interface ReviewFacts extends WordsFacts, Pick<Draft, "event" | "commentOnly"> {
  /** Unique to this publication. Its writes are marked `key.0`, `key.1` and so on. */
  key: string;
  pull: Pick<PullRequestInfo, "author" | "state" | "headSha" | "baseRef">;
  /** The login that posts. */
  sender: string;
  earlier: { reviews: PostedReview[] };
}

/** Those of a review that carries a pass. */
export interface PublishFacts extends ReviewFacts, Pick<Draft, "ticked" | "unticked" | "postAnyway">, FollowUpFacts {
  /** By rank, reworded, with the dismissed and resolved ones. */
  findings: Finding[];
  verdict: Verdict;
  axes: AxisResult[];
  files: FileCoverage[];
  /** Null leaves it out. */
  walkthrough: string | null;
  reviewed: { headSha: string; baseRef: string };
  reviewUrl?: Source["reviewUrl"];
  /** The login of the workspace's connection, which withdraws what it posted. It is the sender unless a person signs. */
  connection: string | null;
  /** What the pull request already has. */
  earlier: FollowUpFacts["earlier"] & { heldBackIds: Ids; reviews: PostedReview[]; isUpdate: boolean };
}

export interface PublishPlan extends EventChoice {
  /** In the order of sending: the review, its follow-up comments, withdrawals, then what goes to our threads. */
  writes: Write[];
  /** What could go, by rank. */
  candidates: { id: string; hold: Hold | null }[];
  heldBackIds: string[];
}

interface Inline {
  finding: Finding;
  comment: ReviewComment;
}

/** The writes to send in place of the plan's if GitHub refuses an anchor: everything is in the body. */
export function planFallback(facts: ReviewFacts | PublishFacts): Write[] {
  return planPublication({ ...facts, commentable: new Map() }).writes;
}

export function planPublication(facts: ReviewFacts | PublishFacts): PublishPlan {
  const { reviewed, pull, sender, signed, publisher, commentOnly } = facts;
  const choice = chooseEvent({
    verdict: "verdict" in facts ? facts.verdict : null,
    stale: isStale(reviewed, pull),
    sender,
    signed,
    commentOnly,
    chosen: facts.event,
    reviews: facts.earlier.reviews,
    open: pull.state === "open",
    author: pull.author,
    publisher: publisher.login,
  });
  const words = ownWords(facts);
  if ("verdict" in facts) return planWithPass(facts, choice, words);

  const origin = `_Sent by ${inertLine(publisher.name)} through Control Center. This is not an AI review._`;
  const pages = paginate([words.section, { passages: signed ? [] : [{ blocks: [origin] }] }]);
  const writes = pageWrites(pages, [], words, { event: choice.event, fixedIds: [], adopted: [] }, facts);
  return { ...choice, writes, candidates: [], heldBackIds: [] };
}

function planWithPass(facts: PublishFacts, choice: EventChoice, words: OwnWords): PublishPlan {
  const { findings, verdict, reviewed, pull, publisher, earlier } = facts;
  const stale = isStale(reviewed, pull);
  const remarks = remarksOf(earlier.comments, reviewed.headSha, pull.headSha);
  const matches = matchPosted(findings, earlier.unrecorded.findings, {
    reviewedSha: reviewed.headSha,
    currentSha: pull.headSha,
    paths: new Set(facts.files.map(({ path }) => path)),
  });
  const candidates = unpublished(findings, earlier.posted).map((finding) => {
    const [posted] = matches.get(finding.id) ?? [];
    const hold: Hold | null = posted
      ? { why: "already_posted", author: posted.author, url: posted.url }
      : holdOf(finding, remarks, earlier.heldBackIds);
    return { ...finding, hold };
  });
  const isTicked = tickedBy(facts);
  const selected = candidates.filter(isTicked);
  const heldBack = candidates.filter((candidate) => !isTicked(candidate) && !matches.has(candidate.id));
  const adopted = adoptions(matches, facts);
  const alreadySaid = heldBack.filter(({ hold }) => isSaidByPerson(hold)).length;
  const { fixedIds, newlyFixed, newlyDismissed, ...since } = followUp(facts, adopted);
  const unfolded = selected.filter((finding) => !goesFolded(finding, facts.layout));
  const inline = placeInline(unfolded, facts);
  const inBody = selected.filter((finding) => !inline.some((placed) => placed.finding === finding));

  const count = (wanted: Status): number => findings.filter(({ status }) => status === wanted).length;
  const tally = {
    inline: inline.length,
    inBody: inBody.length,
    alreadySaid,
    heldBack: heldBack.length - alreadySaid,
    dismissed: count("dismissed") - newlyDismissed,
    resolved: count("resolved") - newlyFixed,
    earlier: count("open") + count("consensus-ready") - selected.length - heldBack.length,
  };
  const blobUrl = `${facts.repositoryUrl}/blob/${reviewed.headSha}`;
  const pages = paginate([
    words.section,
    // Under a person's name, nothing else would show where their words end.
    { passages: words.section.passages.length > 0 ? [{ blocks: ["---"] }] : [] },
    ...summarySections({
      verdict,
      findings,
      axes: facts.axes,
      files: facts.files,
      tally,
      stale,
      headSha: reviewed.headSha,
      isUpdate: earlier.isUpdate,
      publisherName: publisher.name,
    }),
    ...findingSections(inBody, facts, blobUrl),
    ...since.sections,
    restatedSection(since.restated, facts, blobUrl),
    ...walkthroughSections(facts),
  ]);
  const review = { event: choice.event, fixedIds, adopted };
  const writes = [...pageWrites(pages, inline, words, review, facts), ...withdrawals(facts), ...since.writes];
  return { ...choice, writes, candidates, heldBackIds: heldBack.map(({ id }) => id) };
}

/**
 * Whether the plan tells the pull request anything that these reviews of ours have not, for a publisher with no records.
 *
 * @param ours oldest first
 */
export function hasNews({ writes, event }: PublishPlan, facts: PublishFacts, ours: PostedReview[]): boolean {
  if (writes.some(({ kind, findingIds }) => kind === "dismissal" || kind === "reply" || findingIds.length > 0))
    return true;
  const last = ours.findLast(({ body }) => statedIn(body).outcome !== "");
  if (!last || last.state === "DISMISSED") return true;
  const { outcome, incomplete } = statedIn(last.body);
  if (outcome !== facts.verdict.outcome || incomplete !== facts.verdict.incomplete) return true;
  if (event !== "APPROVE") return false;
  // An approval is one identity's, and of one commit.
  const own = ours.findLast(({ author }) => isSameLogin(author, facts.sender));
  return own?.state !== "APPROVED" || statedIn(own.body).commit !== shortSha(facts.reviewed.headSha);
}

/** A finding that we post ourselves, or have posted, keeps to its own thread. */
function adoptions(matches: Map<string, PostedFinding[]>, { findings, earlier, postAnyway }: PublishFacts): Adoption[] {
  return findings
    .filter((finding) => !isAmong(finding, earlier.posted) && !postAnyway.includes(finding.id))
    .flatMap(({ id: findingId }) =>
      (matches.get(findingId) ?? []).map(({ markerId, url, comment }) => {
        return { findingId, markerId, url, commentId: comment?.id ?? null };
      }),
    );
}

function placeInline(findings: Finding[], facts: PublishFacts): Inline[] {
  const placed: Inline[] = [];
  for (const finding of findings) {
    const { path, lines } = finding;
    if (placed.length === MAX_INLINE) break;
    if (path === null || lines === null) continue;
    const at = clipToHunk(lines, facts.commentable.get(path) ?? []);
    if (!at) continue;
    const comment = commentAt(path, at, inlineText(finding, at, facts));
    if (comment.body.length <= MAX_BODY) placed.push({ finding, comment });
  }
  return placed;
}

function findingSections(findings: Finding[], facts: PublishFacts, blobUrl: string): Section[] {
  const isOpen = (finding: Finding): boolean => finding.upFront && !goesFolded(finding, facts.layout);
  const open = findings.filter(isOpen).map((finding) => findingPassage(finding, blobUrl, facts));
  const rest = findings.filter((finding) => !isOpen(finding));
  return [
    { passages: open.length > 0 ? [{ blocks: ["### Findings"] }, ...open] : [] },
    moreFindings(rest, blobUrl, facts),
  ];
}

function restatedSection(findings: Finding[], source: Source, blobUrl: string): Section {
  const passages = findings.map((finding) => findingPassage(finding, blobUrl, source));
  return { passages: passages.length > 0 ? [{ blocks: ["### Changed since the last review"] }, ...passages] : [] };
}

function walkthroughSections({ walkthrough }: PublishFacts): Section[] {
  if (!walkthrough?.trim()) return [];
  return [{ fold: "Walkthrough", passages: [{ blocks: inertBlocks(walkthrough) }] }];
}

function pageWrites(
  pages: Page[],
  inline: Inline[],
  words: OwnWords,
  review: Pick<ReviewWrite, "event" | "fixedIds" | "adopted">,
  facts: ReviewFacts,
): Write[] {
  return pages.map(({ text, findingIds, commentVersions }, index): Write => {
    const key = `${facts.key}.${index}`;
    const body = [
      ...(index > 0 ? [`### Control Center review, part ${index + 1} of ${pages.length}`] : []),
      ...(text === "" ? [] : [text]),
      ...(index < pages.length - 1 ? ["_Continued in the next comment._"] : []),
      writeMarker(key),
    ].join("\n\n");
    if (index > 0) return { kind: "comment", key, body, findingIds, commentVersions };
    return {
      kind: "review",
      key,
      body,
      ...review,
      commitId: facts.reviewed.headSha,
      comments: [...words.inline, ...inline].map(({ comment }) => comment),
      commentVersions: [...words.inline.map(({ version }) => version), ...commentVersions],
      findingIds: [...inline.map(({ finding }) => finding.id), ...findingIds],
    };
  });
}

function withdrawals(facts: PublishFacts): Write[] {
  const message = `Withdrawn: the Control Center verdict is now ${OUTCOME_WORDS[facts.verdict.outcome]}.`;
  if (facts.connection === null) return [];
  return reviewsToWithdraw(facts.earlier.reviews, facts.connection, facts.verdict).map(({ id, state }): Write => {
    const key = `${facts.key}.withdraw-${id}`;
    const withdraws = state === "APPROVED" ? "approval" : "change request";
    return {
      kind: "dismissal",
      key,
      body: `${message}\n\n${writeMarker(key)}`,
      findingIds: [],
      reviewId: id,
      withdraws,
    };
  });
}

/** Our earlier approvals and change requests that this verdict no longer backs. One that a person made or signed is never ours. */
function reviewsToWithdraw(
  reviews: PostedReview[],
  sender: string,
  { outcome, incomplete }: Pick<Verdict, "outcome" | "incomplete">,
): PostedReview[] {
  return reviews.filter((review) => {
    if (writeKeyOf(review, sender) === null || isSignedReview(review)) return false;
    if (review.state === "APPROVED") return outcome !== "ship";
    return review.state === "CHANGES_REQUESTED" && outcome !== "block" && !incomplete;
  });
}
