import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { GitHub } from "@/lib/github/github";
import type { Identity } from "@/lib/github/types";
import { readCommentable } from "@/lib/outbound/read-commentable";
import { readEarlier, type OnPullRequest } from "@/lib/outbound/read-earlier";
import { redactOwnWords, redactTexts } from "@/lib/outbound/redact-texts";
import type { Checkout } from "@/lib/ports/checkout";
import type { ChangedFile } from "@/lib/review/diff";
import { outsideAgentName } from "@/lib/review/outside-agent";
import { isStale } from "@/lib/review/pass";
import { reword, type Draft } from "@/lib/review/publish/draft";
import { SIGNED, isSameLogin, writeKeyOf } from "@/lib/review/publish/markers";
import { objectionsToApproval } from "@/lib/review/publish/objections";
import { commentableInOwnDiff } from "@/lib/review/publish/place";
import { planPublication, type PublishFacts, type PublishPlan, type ReviewFacts } from "@/lib/review/publish/plan";
import { changesOf, walkthroughOf, whatIsSaid, type Said } from "@/lib/review/publish/said";
import { verdictSchema } from "@/lib/review/verdict";
import { checkoutOfPass, checkoutOfPull } from "@/lib/services/checkouts";
import { loadDraftComments } from "@/lib/services/comments/drafts";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { gitHubAs } from "@/lib/services/github-link/github-as";
import { can, roleSchema } from "@/lib/services/permissions";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { reviewUrlOf } from "@/lib/services/pulls/review-url";
import { findRepository } from "@/lib/services/repositories";
import { loadPolicy } from "@/lib/services/settings/policy";
import type { Caller } from "@/lib/services/use-case";
import { basisOf, hashOf } from "./claim";
import { loadEarlier, loadResolvers, type Earlier } from "./load-earlier";
import { carriedBy, type Carried, type Publishing } from "./publishing-state";

export interface Prepared {
  /** Of the publication that this would be. */
  number: number;
  identity: Identity;
  facts: ReviewFacts;
  /** Null when it carries only the person's own words. */
  pass: PreparedPass | null;
  plan: PublishPlan;
  basis: string;
  /** What speaks against it, where it is a person's own approval. */
  objections: string[];
  /** The sender's unfinished review on GitHub, which stands in the way of any other. */
  pendingUrl: string | null;
  /** It would tell GitHub nothing. */
  isEmpty: boolean;
  /** Equal only if the same would be sent, by the same identity, on the same grounds. */
  fingerprint: string;
}

interface PreparedPass extends Carried {
  facts: PublishFacts;
  /** What the last publication left, and what this one would. */
  before: Said;
  said: Said;
}

/** Plans a publication against the pull request as GitHub has it now. Preview and Publish both come through here. */
export async function prepare(caller: Caller, publishing: Publishing, draft: Draft): Promise<Prepared> {
  const { pullRequestId, ofPass, own } = publishing;
  const carried = carriedBy(publishing, draft);
  const signed = draft.asSelf === true;
  const { gitHub, identity, connection } = await senderOf(caller, signed);
  // First, since it may find that the repository has a new name.
  const pull = await refreshPull(pullRequestId);
  const destination = { gitHub, pull: pull.ref };
  const reviewed = carried?.pass ?? pull;
  const checkout = (): Promise<Checkout> => (carried ? checkoutOfPass(carried.pass.id) : checkoutOfPull(pullRequestId));
  const [repository, history, policy, members, earlierSenders] = await Promise.all([
    findRepository(caller, pull.repositoryId),
    loadEarlier(db(), pullRequestId),
    loadPolicy(caller.workspaceId),
    loginsOfPublishers(caller.workspaceId),
    db().publication.findMany({ where: { pullRequestId }, distinct: "sender", select: { sender: true } }),
  ]);
  const senders = [identity.login, ...(connection ? [connection] : []), ...earlierSenders.map(({ sender }) => sender)];
  const [commentable, onGitHub, login, comments] = await Promise.all([
    // GitHub lists patches only for the newest commit, but checks a comment against the commit that the review names.
    isStale(reviewed, pull)
      ? diffOf(checkout).then(commentableInOwnDiff)
      : readCommentable(destination, () => diffOf(checkout)),
    readEarlier(destination, [...senders, ...members, ...policy.ciLogins], history),
    signed ? identity.login : loginOf(caller, identity),
    draft.withComments ? loadDraftComments(caller, pullRequestId, checkout) : [],
  ]);

  const { reviews } = onGitHub;
  // After a restore from a backup, GitHub can hold publications that the database has forgotten.
  const usedKeys = reviews.flatMap((review) => senders.map((each) => writeKeyOf(review, each)).find(Boolean) ?? []);
  const number = (carried?.pass.publications ?? own).length + 1;
  const series = carried?.pass.id ?? `${pullRequestId}.${caller.actorId}`;
  const common: ReviewFacts = {
    key: keyOf(series, number, usedKeys) + (signed ? SIGNED : ""),
    note: draft.note,
    event: draft.event,
    commentOnly: draft.commentOnly,
    comments,
    signed,
    reviewed,
    pull,
    commentable,
    repositoryUrl: repository.htmlUrl,
    sender: identity.login,
    publisher: { name: caller.token ? outsideAgentName(caller.name, caller.token.name) : caller.name, login },
    earlier: { reviews },
  };
  const { slug } = await db().workspace.findUniqueOrThrow({ where: { id: caller.workspaceId } });
  const passDraft = {
    ...draft,
    layout: draft.layout ?? policy.layout,
    keepsThreads: policy.keepThreadsCurrent,
    reviewUrl: reviewUrlOf(slug, { ...pull.ref, repo: pull.ref.name }),
  };
  const pass =
    carried && (await preparePass(carried, common, passDraft, { history, onGitHub, usedKeys, senders, connection }));
  const facts = pass?.facts ?? (await redactOwnWords(common));
  const plan = planPublication(facts);

  const basis = basisOf(carried?.next.assessment ?? null, pull);
  const present = ofPass && {
    headSha: ofPass.pass.headSha,
    verdict: ofPass.next?.assessment.verdict ?? verdictSchema.nullable().parse(ofPass.pass.verdict),
  };
  const approval = { pass: present, approvedSha: reviewed.headSha, headSha: pull.headSha, connection, reviews };
  const objections =
    signed && plan.event === "APPROVE" ? objectionsToApproval({ ...approval, sender: identity.login }) : [];
  const pending = reviews.find(({ state, author }) => state === "PENDING" && isSameLogin(author, identity.login));
  return {
    number,
    identity,
    facts,
    pass,
    plan,
    basis,
    objections,
    pendingUrl: pending?.htmlUrl ?? null,
    isEmpty: saysNothing(facts, pass, plan, history),
    fingerprint: hashOf([basis, identity, plan.writes, objections]),
  };
}

interface Sender {
  gitHub: GitHub;
  identity: Identity;
  /** The login of the workspace's connection. */
  connection: string | null;
}

async function senderOf(caller: Caller, signed: boolean): Promise<Sender> {
  const gitHub = await gitHubFor(caller.workspaceId);
  const identity = await gitHub.identity();
  const connection = identity?.login ?? null;
  if (signed) {
    const person = await gitHubAs(caller);
    return { gitHub: person.gitHub, identity: { kind: "user", login: person.login }, connection };
  }
  if (identity) return { gitHub, identity, connection };
  throw new AppError("not_configured", "Publishing needs a GitHub token or App. Add one in Settings → Connections.");
}

interface Past {
  history: Earlier;
  onGitHub: OnPullRequest;
  usedKeys: string[];
  senders: string[];
  connection: string | null;
}

async function preparePass(
  carried: Carried,
  common: ReviewFacts,
  draft: Draft & Pick<PublishFacts, "layout" | "keepsThreads" | "reviewUrl">,
  { history, onGitHub, usedKeys, senders, connection }: Past,
): Promise<PreparedPass> {
  const { pass, next } = carried;
  const { findings, verdict, axes, coverage } = next.assessment;
  const before = history.said;
  const now = whatIsSaid(next.assessment, before, draft.rewordings);
  const isUpdate = next.action === "update" || usedKeys.some((key) => key.startsWith(`${pass.id}.`));
  const walkthrough = chooseWalkthrough(pass.walkthrough, draft, before, isUpdate);
  const facts = await redactTexts({
    ...draft,
    ...common,
    findings: reword(findings, now.rewordings),
    changes: changesOf(findings, history.posted, before, now),
    verdict,
    axes,
    files: coverage.files,
    walkthrough: walkthrough.sent,
    connection,
    resolvers: await loadResolvers(findings),
    earlier: { ...history, ...onGitHub, senders, isUpdate },
  });
  return { ...carried, facts, before, said: { ...now, walkthrough: walkthrough.kept } };
}

/** Unique on the pull request, so that an older write is never taken for one of this publication's. */
function keyOf(series: string, number: number, usedKeys: string[]): string {
  const key = `${series}.${number}`;
  return usedKeys.some((used) => used.startsWith(`${key}.`)) ? `${key}-${usedKeys.length}` : key;
}

/** Of the members who may publish. */
export async function loginsOfPublishers(workspaceId: string): Promise<string[]> {
  const members = await db().member.findMany({
    where: { workspaceId },
    select: { role: true, user: { select: { githubLogin: true } } },
  });
  return members.flatMap(({ role, user }) => (can(roleSchema.parse(role), "publish") && user.githubLogin) || []);
}

function chooseWalkthrough(
  own: string | null,
  draft: Draft,
  before: Said,
  isUpdate: boolean,
): { sent: string | null; kept: Said["walkthrough"] } {
  if (!own?.trim()) return { sent: null, kept: null };
  const usual = walkthroughOf(own, before, isUpdate);
  const text = draft.walkthrough ?? usual.text;
  const sends = (draft.sendWalkthrough ?? usual.send) && text.trim() !== "";
  const isThere = isUpdate && !before.walkthrough?.leftOut;
  return { sent: sends ? text : null, kept: { of: own, text, leftOut: !sends && !isThere } };
}

function saysNothing(
  { note, comments, signed }: ReviewFacts,
  pass: PreparedPass | null,
  { writes, event }: PublishPlan,
  { lastEvent }: Earlier,
): boolean {
  if (note.trim() !== "" || comments.length > 0) return false;
  if (!pass) return event !== "APPROVE";
  const bare = writes.every(({ kind, findingIds }) => kind === "review" && findingIds.length === 0);
  const sameEvent = signed ? event === "COMMENT" : event === lastEvent;
  return pass.next.because === "held_back" && bare && pass.facts.walkthrough === null && sameEvent;
}

/** In the sample, everyone plays the account that it publishes as. */
async function loginOf({ userId, workspaceId }: Caller, identity: Identity): Promise<string | null> {
  const { isSample } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  return isSample ? identity.login : (await db().user.findUniqueOrThrow({ where: { id: userId } })).githubLogin;
}

async function diffOf(checkout: () => Promise<Checkout>): Promise<ChangedFile[]> {
  try {
    return await (await checkout()).changes();
  } catch (error) {
    // A commit that was force-pushed away may be gone for good. Its findings can still go in the body.
    if (error instanceof AppError) return [];
    throw error;
  }
}
