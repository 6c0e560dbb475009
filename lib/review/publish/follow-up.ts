import type { PostedComment } from "@/lib/github/types";
import { isLive, type Finding } from "@/lib/review/finding";
import { dismissalOf } from "@/lib/review/triage";
import { groupBy } from "@/lib/util/collections";
import { plural, shortSha } from "@/lib/util/format";
import { codeSpan } from "./fence";
import { BUCKET_WORDS, SIGNATURE, proofBlocks } from "./finding-text";
import { isAmong, type History } from "./history";
import { inertLine } from "./inert";
import { goesFolded, type Layout } from "./layout";
import { findingIdOf, writeMarker } from "./markers";
import { MAX_BODY, type Section } from "./paginate";
import type { Unrecorded } from "./posts";
import type { Change } from "./said";
import { listPassages } from "./summary";
import type { Adoption, ReplyWrite, ThreadWrite } from "./write";

const MAX_SUMMARY = 4000;

export interface FollowUpFacts {
  key: string;
  findings: Finding[];
  reviewed: { headSha: string };
  sender: string;
  layout: Layout;
  /** The workspace keeps threads current, which closes those of dismissed findings too. */
  keepsThreads?: boolean;
  /** Who closed each finding that was resolved or dismissed by hand, by its id. */
  resolvers: ReadonlyMap<string, string>;
  changes: ReadonlyMap<string, Change>;
  /** `senders` are the other logins that have posted for us, whose threads are ours too. */
  earlier: History & { comments: PostedComment[]; unrecorded: Unrecorded; senders: string[] };
}

/** What a publication says about the findings that earlier ones posted. */
export interface FollowUp {
  sections: Section[];
  writes: ThreadWrite[];
  /** The posted findings that it gives again in full. */
  restated: Finding[];
  /** Every posted finding that is resolved, and how many of them no review has said so of. */
  fixedIds: string[];
  newlyFixed: number;
  /** How many posted findings it is the first to call dismissed. */
  newlyDismissed: number;
}

/** @param adopted the findings that this publication is the first to take over from another publisher */
export function followUp(facts: FollowUpFacts, adopted: Adoption[]): FollowUp {
  const { findings, sender, changes } = facts;
  const adoptions = [...facts.earlier.adopted, ...adopted];
  const adopters = new Map(adoptions.map(({ commentId, findingId }) => [commentId, findingId]));
  const starts = facts.earlier.comments.filter(({ replyTo }) => replyTo === null);
  const senders = [sender, ...facts.earlier.senders];
  const byFiling = groupBy(
    starts,
    (comment) => adopters.get(comment.id) ?? senders.map((login) => findingIdOf(comment, login)).find(Boolean) ?? null,
  );
  const threadsOf = ({ filings }: Finding): PostedComment[] => filings.flatMap(({ id }) => byFiling.get(id) ?? []);
  const earlier = withUnrecorded(facts, adopted, threadsOf);

  const posted = findings.filter((finding) => isAmong(finding, earlier.posted));
  const fixed = posted.filter(({ status }) => status === "resolved");
  const wasFixed = (finding: Finding): boolean => isAmong(finding, earlier.fixedIds);
  const newlyFixed = fixed.filter((finding) => !wasFixed(finding));

  const proofReplies = posted.flatMap((finding) =>
    changes.get(finding.id)?.proof ? proofReply(finding, threadsOf(finding), facts) : [],
  );
  const restated = posted.filter(({ id }) => {
    const change = changes.get(id);
    return change?.text || (change?.proof && !proofReplies.some(({ findingIds }) => findingIds.includes(id)));
  });

  const line = (finding: Finding, state: string | null): string =>
    [headline(finding), state, link(finding, threadsOf(finding), earlier)].filter(Boolean).join(" · ");
  const openLines: string[] = [];
  const foldedLines: string[] = [];
  for (const finding of posted.filter(isLive)) {
    const isNews = wasFixed(finding) || changes.has(finding.id);
    const lines = goesFolded(finding, facts.layout) && !isNews ? foldedLines : openLines;
    lines.push(
      line(finding, stateWords(finding, wasFixed(finding), changes.get(finding.id), restated.includes(finding))),
    );
  }
  const dismissedLines = posted
    .filter(({ id }) => changes.get(id)?.state === "dismissed")
    .map((finding) => line(finding, null));
  const fixedLines = newlyFixed.map((finding) => line(finding, resolverWords(finding, facts)));
  return {
    sections: [
      list("Still open from earlier reviews", openLines),
      {
        fold: `More from earlier reviews: ${plural(foldedLines.length, "finding")}`,
        passages: listPassages(foldedLines),
      },
      list("Fixed since the last review", fixedLines),
      list("Dismissed since the last review", dismissedLines),
    ],
    writes: [
      ...posted.flatMap((finding) =>
        threadsOf(finding).flatMap((start) => threadWrites(finding, start, earlier, facts)),
      ),
      ...proofReplies,
    ],
    restated,
    fixedIds: fixed.map(({ id }) => id),
    newlyFixed: newlyFixed.length,
    newlyDismissed: dismissedLines.length,
  };
}

/** Our own history, with the findings and the replies that only the markers on GitHub tell of. */
function withUnrecorded(
  { findings, earlier }: FollowUpFacts,
  adopted: Adoption[],
  threadsOf: (finding: Finding) => PostedComment[],
): History {
  const threads = new Map(earlier.threads);
  const fixedIds = new Set(earlier.fixedIds);
  for (const finding of findings) {
    for (const start of threadsOf(finding)) {
      const reply = earlier.unrecorded.replies.get(start.id);
      // A publisher that never knew of a person's decision does not take it back.
      if (!reply || (reply.byHand && isLive(finding))) continue;
      threads.set(start.id, { said: reply.says, settled: true });
      if (reply.says === "fixed") fixedIds.add(finding.id);
      else for (const { id } of finding.filings) fixedIds.delete(id);
    }
  }
  const posted = new Map([...earlier.posted, ...adopted.map(({ findingId, url }) => [findingId, url] as const)]);
  return { ...earlier, posted, threads, fixedIds };
}

function stateWords({ bucket }: Finding, wasFixed: boolean, change: Change | undefined, isRestated: boolean): string {
  return [
    (wasFixed || change?.state === "reopened") && "**reopened**",
    change?.was && `was ${change.was}`,
    change?.bucket ? `now ${BUCKET_WORDS[bucket]}` : bucket === "disputed" && BUCKET_WORDS[bucket],
    isRestated ? "changed, as below" : change?.proof && "tested, as its thread shows",
  ]
    .filter(Boolean)
    .join(" · ");
}

function list(heading: string, lines: string[]): Section {
  return { passages: lines.length > 0 ? [{ blocks: [`### ${heading}`] }, ...listPassages(lines)] : [] };
}

function headline({ priority, title, path, lines }: Finding): string {
  const words = `**${priority}** ${inertLine(title)}`;
  return path === null ? words : `${words} · ${codeSpan(lines?.side === "head" ? `${path}:${lines.start}` : path)}`;
}

function link({ filings }: Finding, [thread]: PostedComment[], { posted }: History): string | null {
  if (thread) return `[thread](<${thread.htmlUrl}>)`;
  const url = filings.map(({ id }) => posted.get(id)).find(Boolean);
  return url ? `[earlier review](<${url}>)` : null;
}

function resolverWords({ id }: Finding, { resolvers }: FollowUpFacts): string | null {
  const name = resolvers.get(id);
  return name === undefined ? null : `resolved by ${inertLine(name)}`;
}

/** A thread is set once after each reply, so that one which a person has since set otherwise is left alone. */
function threadWrites(
  finding: Finding,
  start: PostedComment,
  { threads }: History,
  facts: FollowUpFacts,
): ThreadWrite[] {
  const last = threads.get(start.id);
  const isClosed = facts.keepsThreads ? !isLive(finding) : finding.status === "resolved";
  const says = isClosed ? "fixed" : "reopened";
  // Only a thread that we have spoken on can be reopened.
  if (says === "reopened" && !(isLive(finding) && last)) return [];
  if (last?.said === says && last.settled) return [];

  const thread = threadOf(start);
  const key = `${facts.key}.reply-${start.id}`;
  const blocks = says === "fixed" ? fixedBlocks(finding, facts) : reopenedBlocks(finding, facts);
  const body = [...blocks, writeMarker(key)].join("\n\n");
  const reply: ReplyWrite = { kind: "reply", key, body, findingIds: [], thread, says };
  return [
    ...(last?.said === says ? [] : [reply]),
    { kind: "resolution", key: `${facts.key}.thread-${start.id}`, findingIds: [], thread, resolved: says === "fixed" },
  ];
}

function threadOf({ id, path, htmlUrl }: PostedComment): ThreadWrite["thread"] {
  return { commentId: id, path, url: htmlUrl };
}

/** None for a finding without a thread, or with a test that no comment holds. */
function proofReply(finding: Finding, [start]: PostedComment[], facts: FollowUpFacts): ReplyWrite[] {
  if (!start) return [];
  const key = `${facts.key}.proof-${start.id}`;
  const opening = finding.proof?.label === "reproduced" ? ["**Reproduced.** A test shows this."] : [];
  const body = [...opening, ...proofBlocks(finding), SIGNATURE, writeMarker(key)].join("\n\n");
  if (body.length > MAX_BODY) return [];
  return [{ kind: "reply", key, body, findingIds: [finding.id], thread: threadOf(start), says: "proof" }];
}

function fixedBlocks(finding: Finding, { resolvers }: FollowUpFacts): string[] {
  const { id, past } = finding;
  const name = resolvers.get(id);
  if (finding.status === "dismissed") {
    const by = name === undefined ? "" : ` by ${inertLine(name)}`;
    const reason = dismissalOf(finding)?.reason?.replaceAll("_", " ");
    return [`**Dismissed**${by} in Control Center${reason ? `: ${reason}` : ""}.`];
  }
  if (name !== undefined) return [`**Resolved** by ${inertLine(name)} in Control Center.`];
  if (past?.check?.result.status !== "closed") return ["**Resolved** in Control Center."];
  const summary = [...past.check.result.summary];
  const shown = summary.slice(0, MAX_SUMMARY).join("") + (summary.length > MAX_SUMMARY ? "…" : "");
  return [`**Fixed** as of ${shortSha(past.check.headSha)}. ${inertLine(shown)}`, SIGNATURE];
}

function reopenedBlocks(finding: Finding, { reviewed, keepsThreads }: FollowUpFacts): string[] {
  const foundAgain = finding.past !== null && finding.past.foundAgain !== "no";
  const cause = foundAgain ? "A reviewer found this again" : "This is open again";
  return [
    `**Reopened.** ${cause} at ${shortSha(reviewed.headSha)}.`,
    // This reply may go without a preview, and nobody may have published the finding's present title.
    ...(keepsThreads ? [] : [headline(finding)]),
    ...(foundAgain ? [SIGNATURE] : []),
  ];
}
