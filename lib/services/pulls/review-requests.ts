import { db, type Transaction } from "@/lib/db/client";
import type { PullRequest } from "@/lib/db/generated/client";
import { SAMPLE_REVIEWER } from "@/lib/sample/seed-sample";
import type { Caller } from "@/lib/services/use-case";

type Requests = Pick<PullRequest, "requestedReviewers" | "requestedTeams">;

/** Keeps `ReviewRequest` in step with the pull requests, in the transaction that stores them. */
export async function noteRequests(
  tx: Transaction,
  owner: string,
  changes: { before: Requests | undefined; after: PullRequest }[],
): Promise<void> {
  const namesIn = ({ requestedReviewers, requestedTeams }: Requests): string[] =>
    [...requestedReviewers, ...requestedTeams.map((slug) => `${owner}/${slug}`)].map((name) => name.toLowerCase());
  const now = new Date();
  const data = changes.flatMap(({ before, after }) =>
    namesIn(after).map((name) => ({ pullRequestId: after.id, name, at: before ? now : after.createdAt })),
  );
  const known = changes.flatMap(({ before, after }) =>
    before ? { pullRequestId: after.id, name: { notIn: namesIn(after) } } : [],
  );
  if (known.length > 0) await tx.reviewRequest.deleteMany({ where: { OR: known } });
  if (data.length > 0) await tx.reviewRequest.createMany({ data, skipDuplicates: true });
}

/** A member, as those who ask for reviews know them. */
export interface Reader {
  /** In lower case. Null while it is unknown. */
  login: string | null;
  /** Each `ReviewRequest.name` that means them: their login and their teams. */
  names: string[];
  /** Nobody else is in the workspace. */
  isAlone: boolean;
}

export async function readerOf({ workspaceId, userId }: Caller): Promise<Reader> {
  const [{ githubLogin }, { isSample, _count }] = await Promise.all([
    db().user.findUniqueOrThrow({ where: { id: userId }, select: { githubLogin: true } }),
    db().workspace.findUniqueOrThrow({
      where: { id: workspaceId },
      select: { isSample: true, _count: { select: { members: true } } },
    }),
  ]);
  const login = isSample ? SAMPLE_REVIEWER : (githubLogin?.toLowerCase() ?? null);
  const isAlone = _count.members === 1;
  if (!login) return { login, names: [], isAlone };
  const teams = await db().team.findMany({ where: { workspaceId, members: { has: login } }, select: { name: true } });
  return { login, names: [login, ...teams.map(({ name }) => name)], isAlone };
}
