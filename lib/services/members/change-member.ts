import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import type { Member, User } from "@/lib/db/generated/client";
import { recordEvent } from "@/lib/services/events";
import { roleSchema } from "@/lib/services/permissions";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { OWNER_ID } from "@/lib/services/workspaces/create-workspace";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { endMembership, revokeLinksOf } from "./membership";

export const changeRole = defineCommand({
  permission: "admin",
  input: z.object({ userId: z.string(), role: roleSchema }),
  run: (caller, { userId, role }): Promise<null> =>
    db().$transaction(async (tx) => {
      const member = await lockMember(tx, caller, userId);
      if (member.role === role) return null;
      if (member.role === "admin") {
        await requireDispensable(tx, member);
        await revokeLinksOf(tx, caller.workspaceId, userId);
      }
      await tx.member.update({ where: { id: member.id }, data: { role } });
      await recordEvent(tx, caller, "member.role_changed", userId, {
        name: member.user.name,
        from: member.role,
        to: role,
      });
      return null;
    }),
});

export const removeMember = defineCommand({
  permission: "admin",
  input: z.object({ userId: z.string() }),
  run: (caller, { userId }): Promise<null> =>
    db().$transaction(async (tx) => {
      const member = await lockMember(tx, caller, userId);
      if (member.role === "admin") await requireDispensable(tx, member);
      await endMembership(tx, member, caller.actorId);
      return null;
    }),
});

export async function lockMember(
  tx: Transaction,
  { workspaceId }: Caller,
  userId: string,
): Promise<Member & { user: User }> {
  await lockWorkspace(tx, workspaceId);
  const member = await tx.member.findFirst({ where: { workspaceId, userId }, include: { user: true } });
  if (!member) throw new AppError("not_found", "That person is not a member of this workspace any more.");
  return member;
}

/** An admin who came through an organization does not count, since that membership can end on GitHub. */
async function requireDispensable(tx: Transaction, { id, workspaceId, userId }: Member): Promise<void> {
  const others = await tx.member.count({ where: { workspaceId, role: "admin", organization: null, id: { not: id } } });
  if (others === 0) {
    throw new AppError(
      "conflict",
      "A workspace needs an admin who was invited in person. Make someone else one first.",
    );
  }
  if (userId === OWNER_ID && (await tx.workspace.count({ where: { id: workspaceId, usesEnvironment: true } }))) {
    throw new AppError(
      "conflict",
      "The owner stays an admin of the workspaces that they created, which use their keys.",
    );
  }
}
