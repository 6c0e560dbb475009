import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Identity } from "@/lib/github/types";
import { readCommentable } from "@/lib/outbound/read-commentable";
import { readEarlier } from "@/lib/outbound/read-earlier";
import { redactTexts } from "@/lib/outbound/redact-texts";
import type { ChangedFile } from "@/lib/review/diff";
import { outsideAgentName } from "@/lib/review/outside-agent";
import { isStale } from "@/lib/review/pass";
import { reword, type Draft } from "@/lib/review/publish/draft";
import { writeKeyOf } from "@/lib/review/publish/markers";
import { commentableInOwnDiff } from "@/lib/review/publish/place";
import { planPublication, type PublishFacts, type PublishPlan } from "@/lib/review/publish/plan";
import { changesOf, walkthroughOf, whatIsSaid, type Said } from "@/lib/review/publish/said";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { can, roleSchema } from "@/lib/services/permissions";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { findRepository } from "@/lib/services/repositories";
import { loadPolicy } from "@/lib/services/settings/policy";
import type { Caller } from "@/lib/services/use-case";
import { basisOf, hashOf } from "./claim";
import { loadEarlier, loadResolvers, type Earlier } from "./load-earlier";
import type { NextPublication, PassPublications } from "./pass-publications";

export interface Prepared {
  /** Of the publication that this would be. */
  number: number;
  identity: Identity;
  facts: PublishFacts;
  plan: PublishPlan;
  basis: string;
  /** What the last publication left, and what this one would. */
  before: Said;
  said: Said;
  /** It would tell GitHub nothing. */
  isEmpty: boolean;
  /** Equal only if the same would be sent, by the same identity, on the same grounds. */
  fingerprint: string;
}

/** Plans a publication against the pull request as GitHub has it now. Preview and Publish both come through here. */
export async function prepare(
  caller: Caller,
  { pass }: PassPublications,
  next: NextPublication,
  draft: Draft,
): Promise<Prepared> {
  const gitHub = await gitHubFor(caller.workspaceId);
  const identity = await gitHub.identity();
  if (!identity) {
    throw new AppError("not_configured", "Publishing needs a GitHub token or App. Add one in Settings → Connections.");
  }
  // First, since it may find that the repository has a new name.
  const pull = await refreshPull(pass.space.pullRequestId);
  const { ref } = pull;
  const repository = await findRepository(caller, pull.repositoryId);
  const [history, policy, members] = await Promise.all([
    loadEarlier(db(), pass.space.id),
    loadPolicy(caller.workspaceId),
    loginsOfPublishers(caller.workspaceId),
  ]);
  const [commentable, onGitHub, login, resolvers] = await Promise.all([
    // GitHub lists patches only for the newest commit, but checks a comment against the commit that the review names.
    isStale(pass, pull)
      ? reviewedDiff(pass.id).then(commentableInOwnDiff)
      : readCommentable({ gitHub, pull: ref }, () => reviewedDiff(pass.id)),
    readEarlier({ gitHub, pull: ref }, [identity.login, ...members, ...policy.ciLogins], history),
    loginOf(caller, identity),
    loadResolvers(next.assessment.findings),
  ]);

  const { assessment, action } = next;
  const { rewordings, sendWalkthrough, ...choices } = draft;
  const before = history.said;
  const now = whatIsSaid(assessment, before, rewordings);
  // After a restore from a backup, GitHub can hold publications of this pass that the database has forgotten.
  const usedKeys = onGitHub.reviews.flatMap((review) => writeKeyOf(review, identity.login) ?? []);
  const isUpdate = action === "update" || usedKeys.some((key) => key.startsWith(`${pass.id}.`));
  const walkthrough = chooseWalkthrough(pass.walkthrough, draft, before, isUpdate);
  const number = pass.publications.length + 1;
  const facts = await redactTexts({
    ...choices,
    layout: draft.layout ?? policy.layout,
    key: keyOf(pass.id, number, usedKeys),
    findings: reword(assessment.findings, now.rewordings),
    changes: changesOf(assessment.findings, history.posted, before, now),
    verdict: assessment.verdict,
    axes: assessment.axes,
    files: assessment.coverage.files,
    walkthrough: walkthrough.sent,
    reviewed: pass,
    pull,
    repositoryUrl: repository.htmlUrl,
    commentable,
    sender: identity.login,
    publisher: { name: caller.token ? outsideAgentName(caller.name, caller.token.name) : caller.name, login },
    resolvers,
    earlier: { ...history, ...onGitHub, isUpdate },
  });
  const plan = planPublication(facts);
  const basis = basisOf(assessment, pull);
  const said = { ...now, walkthrough: walkthrough.kept };
  const isEmpty = next.because === "held_back" && onlyRepeats(facts, plan, history);
  const fingerprint = hashOf([basis, identity, plan.writes]);
  return { number, identity, facts, plan, basis, before, said, isEmpty, fingerprint };
}

/** Unique on the pull request, so that an older write is never taken for one of this publication's. */
function keyOf(passId: string, number: number, usedKeys: string[]): string {
  const key = `${passId}.${number}`;
  return usedKeys.some((used) => used.startsWith(`${key}.`)) ? `${key}-${usedKeys.length}` : key;
}

/** Of the members who may publish. */
async function loginsOfPublishers(workspaceId: string): Promise<string[]> {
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

function onlyRepeats(
  { note, walkthrough }: PublishFacts,
  { writes, event }: PublishPlan,
  { lastEvent }: Earlier,
): boolean {
  const bare = writes.every(({ kind, findingIds }) => kind === "review" && findingIds.length === 0);
  return bare && note.trim() === "" && walkthrough === null && event === lastEvent;
}

/** In the sample, everyone plays the account that it publishes as. */
async function loginOf({ userId, workspaceId }: Caller, identity: Identity): Promise<string | null> {
  const { isSample } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  return isSample ? identity.login : (await db().user.findUniqueOrThrow({ where: { id: userId } })).githubLogin;
}

async function reviewedDiff(passId: string): Promise<ChangedFile[]> {
  try {
    return await (await checkoutOfPass(passId)).changes();
  } catch (error) {
    // A commit that was force-pushed away may be gone for good. Its findings can still go in the body.
    if (error instanceof AppError) return [];
    throw error;
  }
}
