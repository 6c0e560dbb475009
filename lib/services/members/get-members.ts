import { z } from "zod";
import { db } from "@/lib/db/client";
import type { AdmissionKind } from "@/lib/db/generated/client";
import { can, roleSchema } from "@/lib/services/permissions";
import { defineQuery, type Role } from "@/lib/services/use-case";

export interface MemberRow {
  userId: string;
  name: string;
  role: Role;
  /** Only one that GitHub vouched for. */
  login: string | null;
  organization: string | null;
  /** Why they must sign in daily: the workspace cannot ask who is in that organization. */
  checkProblem: string | null;
  isYou: boolean;
}

export interface AdmissionRow {
  id: string;
  kind: AdmissionKind;
  /** The login, the organization or the member; null for an invitation link. */
  name: string | null;
  role: Role;
  expiresAt: string | null;
}

export const getMembers = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId, userId, role }): Promise<{ members: MemberRow[]; admissions: AdmissionRow[] }> {
    const members = await db().member.findMany({
      where: { workspaceId },
      include: { user: { include: { _count: { select: { accounts: true } } } } },
      orderBy: { createdAt: "asc" },
    });
    return {
      members: members.map(({ user, organization, ...member }) => ({
        userId: user.id,
        name: user.name,
        role: roleSchema.parse(member.role),
        login: user._count.accounts > 0 ? user.githubLogin : null,
        organization,
        checkProblem: organization && member.checkProblem,
        isYou: user.id === userId,
      })),
      admissions: can(role, "admin") ? await openAdmissions(workspaceId) : [],
    };
  },
});

async function openAdmissions(workspaceId: string): Promise<AdmissionRow[]> {
  const admissions = await db().admission.findMany({
    where: { workspaceId, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] },
    include: { user: true },
    orderBy: { createdAt: "asc" },
  });
  return admissions.map(({ id, kind, key, user, role, expiresAt }) => ({
    id,
    kind,
    name: expiresAt ? (user?.name ?? null) : key,
    role: roleSchema.parse(role),
    expiresAt: expiresAt?.toISOString() ?? null,
  }));
}
