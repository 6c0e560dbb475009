import { announce } from "@/lib/db/announce";
import type { Transaction } from "@/lib/db/client";
import type { Admission, Member, User } from "@/lib/db/generated/client";
import { recordEvent } from "@/lib/services/events";
import { personActorId, type Person } from "@/lib/services/workspaces/person-actor";
import { hasWorkspace } from "@/lib/services/workspaces/workspaces-of";

/** better-auth knows people by an address. No mail is ever sent to it, and nobody is matched by it. */
export function createPerson(tx: Transaction, name: string): Promise<User> {
  const id = crypto.randomUUID();
  return tx.user.create({ data: { id, name, email: `${id}@control-center.invalid`, emailVerified: true } });
}

/** Someone who is a member already keeps their role. */
export async function beginMembership(tx: Transaction, person: Person, admission: Admission): Promise<void> {
  const { workspaceId, kind, key, role } = admission;
  const organization = kind === "organization" ? key : null;
  const data = { workspaceId, userId: person.id, role, organization };
  if ((await tx.member.createMany({ data, skipDuplicates: true })).count === 0) return;
  const actorId = await personActorId(tx, person, workspaceId);
  await recordEvent(tx, { workspaceId, actorId }, "member.joined", person.id, { role, kind, organization });
  await announce(tx, workspaceId);
}

/**
 * Also removes the person's tokens, triggers and sign-in links. The announcement makes their open event streams check
 * access again, and close. A null `actorId` means that they left the organization that admitted them.
 */
export async function endMembership(
  tx: Transaction,
  { workspaceId, userId, user, organization }: Member & { user: Person },
  actorId: string | null,
): Promise<void> {
  await tx.member.deleteMany({ where: { workspaceId, userId } });
  await tx.admission.deleteMany({ where: { workspaceId, userId } });
  await removeTriggersOf(tx, { workspaceId, actorId }, userId);
  await revokeLinksOf(tx, workspaceId, userId);
  const remains = await hasWorkspace(tx, userId);
  await tx.session.deleteMany({ where: { userId, ...(remains && { confinedTo: workspaceId }) } });
  await tx.$executeRaw`
    UPDATE "Session" SET "alsoOpens" = array_remove("alsoOpens", ${workspaceId}) WHERE "userId" = ${userId}`;
  const type = actorId === null ? "member.left_organization" : "member.removed";
  await recordEvent(tx, { workspaceId, actorId }, type, userId, { name: user.name, organization });
  await announce(tx, workspaceId);
}

async function removeTriggersOf(
  tx: Transaction,
  remover: { workspaceId: string; actorId: string | null },
  userId: string,
): Promise<void> {
  const where = { workspaceId: remover.workspaceId, addedBy: { kind: "person", key: userId } } as const;
  const triggers = await tx.trigger.findMany({ where });
  await tx.trigger.deleteMany({ where });
  for (const { id, pipeline } of triggers) await recordEvent(tx, remover, "trigger.removed", id, { name: pipeline });
}

/** Bases a membership on another admission, and gives it that admission's role. */
export async function moveMembership(
  tx: Transaction,
  { id, workspaceId, userId }: Member,
  { kind, key, role }: Admission,
): Promise<void> {
  const organization = kind === "organization" ? key : null;
  await tx.member.updateMany({
    where: { id },
    data: { organization, role, confirmedAt: new Date(), checkProblem: null },
  });
  if (role !== "admin") await revokeLinksOf(tx, workspaceId, userId);
  await announce(tx, workspaceId);
}

/** A former admin could otherwise come back through a link that they kept. */
export async function revokeLinksOf(tx: Transaction, workspaceId: string, issuerId: string): Promise<void> {
  await tx.admission.deleteMany({ where: { workspaceId, issuerId, kind: { in: ["link", "sign_in"] } } });
}
