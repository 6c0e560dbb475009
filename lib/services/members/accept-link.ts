import { createHash } from "node:crypto";
import { z } from "zod";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { recordEvent } from "@/lib/services/events";
import type { SignedInUser } from "@/lib/services/use-case";
import { personActorId } from "@/lib/services/workspaces/person-actor";
import { beginMembership, createPerson } from "./membership";

export const MAX_NAME = 60;
const nameSchema = z.string().trim().min(1).max(MAX_NAME);

type OpenLink = Prisma.AdmissionGetPayload<{ include: { workspace: true; user: true } }>;

export type Acceptance =
  | { status: "invalid-link" | "invalid-name" | "already-member" }
  /** `session` is null when the person's current session is enough. */
  | { status: "accepted"; slug: string; session: { email: string; confinedTo: string | null } | null };

/** Null for one that was used, revoked or made up, or has expired. Looking does not use it up. */
export function findOpenLink(token: string): Promise<OpenLink | null> {
  return db().admission.findFirst({
    where: { key: hashOfToken(token), expiresAt: { gt: new Date() } },
    include: { workspace: true, user: true },
  });
}

/** Uses up a link. Someone who is signed in joins as themselves; anyone else becomes a new person with that name. */
export async function acceptLink(token: string, signedIn: SignedInUser | null, typedName: string): Promise<Acceptance> {
  const link = await findOpenLink(token);
  if (!link) return { status: "invalid-link" };
  const { id, workspaceId, user } = link;
  const name = nameSchema.safeParse(storable(typedName).replace(/\s+/g, " ")).data;
  if (!user && !signedIn && !name) return { status: "invalid-name" };

  const accepted = { status: "accepted", slug: link.workspace.slug } as const;
  // An admin who tries their own link does not use it up.
  const isMember = signedIn && (await db().member.count({ where: { workspaceId, userId: signedIn.id } })) > 0;
  const isOwn = signedIn !== null && (!user || user.id === signedIn.id);
  const isShutOut = signedIn?.confinement?.workspaceIds.includes(workspaceId) === false;
  if (isMember && isOwn && !isShutOut) return { ...accepted, session: null };
  // An invitation grants only its own role. It must not give a confined session, which an admin may be using, access to
  // an existing membership.
  if (isMember && !user) return { status: "already-member" };

  return db().$transaction(async (tx): Promise<Acceptance> => {
    if ((await tx.admission.deleteMany({ where: { id } })).count === 0) return { status: "invalid-link" };
    if (user) {
      const actorId = await personActorId(tx, user, workspaceId);
      await recordEvent(tx, { workspaceId, actorId }, "member.link_used", user.id);
      if (!isOwn) return { ...accepted, session: { email: user.email, confinedTo: workspaceId } };
      await alsoOpen(tx, signedIn, workspaceId);
      return { ...accepted, session: null };
    }
    if (signedIn) {
      await beginMembership(tx, signedIn, link);
      await alsoOpen(tx, signedIn, workspaceId);
      return { ...accepted, session: null };
    }
    const person = await createPerson(tx, nameSchema.parse(name));
    await beginMembership(tx, person, link);
    return { ...accepted, session: { email: person.email, confinedTo: null } };
  });
}

/** For this session alone: a later link from the first workspace's admin does not reach the second. */
async function alsoOpen(tx: Transaction, { confinement }: SignedInUser, workspaceId: string): Promise<void> {
  if (confinement)
    await tx.session.updateMany({ where: { id: confinement.sessionId }, data: { alsoOpens: { push: workspaceId } } });
}

/** Only this is stored, so that a copy of the database lets nobody in. */
export function hashOfToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
