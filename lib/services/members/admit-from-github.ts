import { db, type Transaction } from "@/lib/db/client";
import type { Admission, User } from "@/lib/db/generated/client";
import type { GitHubPerson } from "@/lib/github/person";
import { hasWorkspace } from "@/lib/services/workspaces/workspaces-of";
import { beginMembership, createPerson, endMembership, moveMembership } from "./membership";

export const GITHUB_PROVIDER = "github";

export type Admittance = { user: User } | { refusal: "not-invited" | "other-account" };

/**
 * Decides whether someone whom GitHub vouched for gets in, and brings their memberships up to date. They are known by
 * `accountId`, never by their login, which can pass to someone else. `signedInId` is a person who is linking their account.
 */
export function admitFromGitHub(person: GitHubPerson, signedInId: string | null): Promise<Admittance> {
  const identity = { providerId: GITHUB_PROVIDER, accountId: person.accountId };
  return db().$transaction(async (tx): Promise<Admittance> => {
    await lockGitHubAccounts(tx);
    const account = await tx.account.findFirst({ where: identity });
    if (signedInId && account?.userId !== signedInId) {
      const hasOne = (await tx.account.count({ where: { userId: signedInId } })) > 0;
      if (account || hasOne) return { refusal: "other-account" };
    }
    const admissions = await admissionsOf(tx, person);
    const knownId = account?.userId ?? signedInId;
    if (!knownId && admissions.length === 0) return { refusal: "not-invited" };

    const userId = knownId ?? (await createPerson(tx, person.name)).id;
    if (!account) await tx.account.create({ data: { id: crypto.randomUUID(), ...identity, userId } });
    const user = await tx.user.update({ where: { id: userId }, data: { githubLogin: person.login } });
    await followAdmissions(tx, user, admissions);
    await dropContradictedLinks(tx, userId, person.accountId);
    return (await hasWorkspace(tx, userId)) ? { user } : { refusal: "not-invited" };
  });
}

/** One at a time, so that neither an account nor an invitation is taken twice. */
export async function lockGitHubAccounts(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('github sign-in'))`;
}

/** A sign-in settles whose account it is: their link to another on that host ends, and so does anyone else's to this one. */
async function dropContradictedLinks(tx: Transaction, userId: string, accountId: string): Promise<void> {
  const host = accountId.replace(/\d+$/, "");
  await tx.gitHubLink.deleteMany({
    where: {
      OR: [
        { userId, accountId: { startsWith: host, not: accountId } },
        { userId: { not: userId }, accountId },
      ],
    },
  });
}

/** An invitation by login comes first, then the organization with the highest role. */
function admissionsOf(tx: Transaction, { login, organizations }: GitHubPerson): Promise<Admission[]> {
  return tx.admission.findMany({
    where: {
      OR: [
        { kind: "login", key: login.toLowerCase() },
        { kind: "organization", key: { in: organizations.map((name) => name.toLowerCase()) } },
      ],
    },
    // By chance, the roles' alphabetical order is also their rank.
    orderBy: [{ kind: "asc" }, { role: "asc" }],
  });
}

async function followAdmissions(tx: Transaction, user: User, admissions: Admission[]): Promise<void> {
  for (const admission of admissions) await beginMembership(tx, user, admission);
  const borrowed = await tx.member.findMany({ where: { userId: user.id, organization: { not: null } } });
  for (const member of borrowed) {
    const here = admissions.filter(({ workspaceId }) => workspaceId === member.workspaceId);
    const [best] = here;
    if (!best) {
      await endMembership(tx, { ...member, user }, null);
    } else if (best.kind === "login" || !here.some(({ key }) => key === member.organization)) {
      await moveMembership(tx, member, best);
    } else {
      await tx.member.updateMany({ where: { id: member.id }, data: { confirmedAt: new Date() } });
    }
  }
  await tx.admission.deleteMany({ where: { kind: "login", id: { in: admissions.map(({ id }) => id) } } });
}
