import { randomBytes } from "node:crypto";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { publicUrl } from "@/lib/config/addresses";
import { db, type Transaction } from "@/lib/db/client";
import { recordEvent } from "@/lib/services/events";
import { roleSchema } from "@/lib/services/permissions";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { hashOfToken } from "./accept-link";
import { lockMember } from "./change-member";
import { endMembership } from "./membership";

const LIFETIME_DAYS = { link: 7, sign_in: 1 };

export interface IssuedLink {
  /** Shown once: it cannot be read again. */
  url: string;
  days: number;
}

export const createInvitationLink = defineCommand({
  permission: "admin",
  setup: "members",
  input: z.object({ role: roleSchema }),
  async run(caller, { role }): Promise<IssuedLink> {
    return db().$transaction((tx) => issueLink(tx, caller, role, null));
  },
});

/** Signs an existing member in to this workspace, and to no other of theirs. It replaces their earlier link. */
export const createMemberLink = defineCommand({
  permission: "admin",
  setup: "members",
  input: z.object({ userId: z.string() }),
  async run(caller, { userId }): Promise<IssuedLink> {
    return db().$transaction(async (tx) => {
      const { role, user } = await lockMember(tx, caller, userId);
      await tx.admission.deleteMany({ where: { workspaceId: caller.workspaceId, userId } });
      return issueLink(tx, caller, role, user);
    });
  },
});

async function issueLink(
  tx: Transaction,
  caller: Caller,
  role: string,
  user: { id: string; name: string } | null,
): Promise<IssuedLink> {
  const kind = user ? "sign_in" : "link";
  const token = randomBytes(32).toString("base64url");
  const days = LIFETIME_DAYS[kind];
  const { id } = await tx.admission.create({
    data: {
      workspaceId: caller.workspaceId,
      kind,
      key: hashOfToken(token),
      role,
      userId: user?.id,
      issuerId: caller.userId,
      expiresAt: new Date(Date.now() + days * 86_400_000),
    },
  });
  await recordEvent(tx, caller, "invitation.created", id, { kind, role, name: user?.name ?? null });
  return { url: `${publicUrl()}/sign-in/invitation?token=${token}`, days };
}

/** Lets in one login, or every member of an organization, at their next sign-in with GitHub. */
export const inviteFromGitHub = defineCommand({
  permission: "admin",
  setup: "members",
  input: z.object({
    kind: z.enum(["login", "organization"]),
    name: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^@?[a-z\d][\w-]{0,38}$/, "That is not a name on GitHub. Enter the one in the profile's address.")
      .transform((name) => name.replace(/^@/, "")),
    role: roleSchema,
  }),
  async run(caller, { kind, name, role }): Promise<null> {
    const identity = { workspaceId: caller.workspaceId, kind, key: name };
    await db().$transaction(async (tx) => {
      const { id } = await tx.admission.upsert({
        where: { workspaceId_kind_key: identity },
        create: { ...identity, role, issuerId: caller.userId },
        update: { role },
      });
      await recordEvent(tx, caller, "invitation.created", id, { kind, role, name });
    });
    return null;
  },
});

/** Revoking an organization also removes everyone who came through it. */
export const revokeAdmission = defineCommand({
  permission: "admin",
  input: z.object({ admissionId: z.string() }),
  run: (caller, { admissionId: id }): Promise<null> =>
    db().$transaction(async (tx) => {
      const { id: workspaceId } = await lockWorkspace(tx, caller.workspaceId);
      const admission = await tx.admission.findFirst({ where: { id, workspaceId }, include: { user: true } });
      if (!admission || (await tx.admission.deleteMany({ where: { id } })).count === 0) {
        throw new AppError("not_found", "That invitation was already used or revoked.");
      }
      const { kind, key, user, expiresAt } = admission;
      await recordEvent(tx, caller, "invitation.revoked", id, { kind, name: expiresAt ? (user?.name ?? null) : key });
      if (kind !== "organization") return null;
      const members = await tx.member.findMany({ where: { workspaceId, organization: key }, include: { user: true } });
      for (const member of members) await endMembership(tx, member, caller.actorId);
      return null;
    }),
});
