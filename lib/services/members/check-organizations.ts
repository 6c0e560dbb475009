import pLimit from "p-limit";
import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Admission, Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { GitHubError } from "@/lib/github/github-error";
import { isAccountOn } from "@/lib/github/person";
import type { AccountId } from "@/lib/github/types";
import { gitHubConfigFor, gitHubFor } from "@/lib/services/connections/github-for";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { GITHUB_PROVIDER } from "./admit-from-github";
import { endMembership, moveMembership } from "./membership";

/**
 * A person who leaves the organization must lose access within an hour. Several checks fit in that time, so one may
 * fail.
 */
export const CHECK_EVERY_MS = 10 * 60_000;
const AT_ONCE = 4;

const include = {
  user: { include: { accounts: { where: { providerId: GITHUB_PROVIDER } } } },
} satisfies Prisma.MemberInclude;
type Admitted = Prisma.MemberGetPayload<{ include: typeof include }>;

type Answer =
  | { kind: "read"; members: Set<AccountId>; apiUrl: string }
  /** It will stay so until someone changes the connection. */
  | { kind: "unreadable"; problem: string }
  | { kind: "outage" };

/** Asks GitHub whether those who came through an organization are still in it. It is safe on several workers at once. */
export async function checkOrganizations(): Promise<void> {
  const workspaces = await db().member.groupBy({ by: "workspaceId", where: { organization: { not: null } } });
  await pLimit(AT_ONCE).map(workspaces, ({ workspaceId }) =>
    checkWorkspace(workspaceId).catch((err: unknown) => logger.error({ err, workspaceId }, "Could not check members")),
  );
}

async function checkWorkspace(workspaceId: string): Promise<void> {
  const members = await db().member.findMany({ where: { workspaceId, organization: { not: null } }, include });
  // By chance, the roles' alphabetical order is also their rank.
  const admissions = await db().admission.findMany({
    where: { workspaceId, kind: "organization" },
    orderBy: { role: "asc" },
  });
  for (const { key } of admissions) {
    const own = members.filter(({ organization }) => organization === key);
    if (own.length === 0) continue;
    const answer = await ask(workspaceId, key, own);
    if (answer.kind === "outage") continue;
    for (const member of own) {
      const problem = problemFor(member, answer);
      if (problem !== null) await note(member, { checkProblem: storable(problem) });
      else if (isIn(member, answer)) await note(member, { checkProblem: null, confirmedAt: new Date() });
      else await moveOrRemove(member, admissions);
    }
  }
}

function accountOf({ user }: Admitted): AccountId {
  return user.accounts[0]?.accountId ?? "";
}

function isIn(member: Admitted, answer: Answer): boolean {
  return answer.kind === "read" && answer.members.has(accountOf(member));
}

function problemFor(member: Admitted, answer: Exclude<Answer, { kind: "outage" }>): string | null {
  if (answer.kind === "unreadable") return answer.problem;
  return isAccountOn(answer.apiUrl, accountOf(member))
    ? null
    : "The workspace is connected to another GitHub than the one that they sign in with.";
}

async function ask(workspaceId: string, organization: string, members: Admitted[]): Promise<Answer> {
  try {
    const { apiUrl } = await gitHubConfigFor(workspaceId);
    const people = members.map(accountOf).filter((account) => isAccountOn(apiUrl, account));
    if (people.length === 0) return { kind: "read", apiUrl, members: new Set() };
    return { kind: "read", apiUrl, members: await (await gitHubFor(workspaceId)).membersAmong(organization, people) };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const isLasting = !(error instanceof GitHubError) || ["auth", "permission", "not_found"].includes(error.fault);
    if (isLasting) return { kind: "unreadable", problem: error.message };
    logger.warn({ err: error, workspaceId, organization }, "GitHub did not say who is in an organization");
    return { kind: "outage" };
  }
}

async function note(member: Admitted, data: { checkProblem: string | null; confirmedAt?: Date }): Promise<void> {
  await db().member.updateMany({ where: { id: member.id, organization: member.organization }, data });
  if (data.checkProblem !== member.checkProblem) await announce(db(), member.workspaceId);
}

/** As at a sign-in, another admitted organization of theirs keeps them in, with its role. */
async function moveOrRemove(member: Admitted, admissions: Admission[]): Promise<void> {
  const { id, workspaceId, organization, confirmedAt } = member;
  let other: Admission | undefined;
  for (const admission of admissions.filter(({ key }) => key !== organization)) {
    const answer = await ask(workspaceId, admission.key, [member]);
    if (answer.kind === "outage") return;
    if (isIn(member, answer)) other ??= admission;
  }
  await db().$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    // Skip this if the person has signed in since GitHub was asked, or if another worker has already handled it.
    if ((await tx.member.count({ where: { id, organization, confirmedAt } })) === 0) return;
    if (!other) return endMembership(tx, member, null);
    await moveMembership(tx, member, other);
  });
}
