import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { personActorId } from "@/lib/services/members/person-actor";
import { roleSchema } from "@/lib/services/permissions";
import type { Caller } from "@/lib/services/use-case";
import { auth } from "./auth";

export interface SignedInUser {
  id: string;
  name: string;
  /** The id of the only workspace that this session opens. */
  confinedTo?: string | null;
}

export async function userOf(headers: Headers): Promise<SignedInUser | null> {
  const session = await auth().api.getSession({ headers });
  return session && { id: session.user.id, name: session.user.name, confinedTo: session.session.confinedTo };
}

/** The person to whom a new membership or a GitHub account may be given. A confined session may be an admin's. */
export async function unconfinedUserOf(headers: Headers): Promise<SignedInUser | null> {
  const user = await userOf(headers);
  return user?.confinedTo ? null : user;
}

/** Null when the user is not a member, which looks the same as when there is no such workspace. */
export async function callerIn(workspaceSlug: string, user: SignedInUser): Promise<Caller | null> {
  const member = await db().member.findFirst({
    where: { userId: user.id, workspace: { slug: storable(workspaceSlug) } },
  });
  if (!member || (user.confinedTo && user.confinedTo !== member.workspaceId)) return null;
  return {
    workspaceId: member.workspaceId,
    userId: user.id,
    actorId: await personActorId(db(), user, member.workspaceId),
    name: user.name,
    role: roleSchema.parse(member.role),
    ...(user.confinedTo && { confined: true }),
  };
}

/** For actions and route handlers. Pages use `requireCaller`. */
export async function resolveCaller(headers: Headers, workspaceSlug: string): Promise<Caller> {
  const user = await userOf(headers);
  if (!user) throw new AppError("unauthenticated", "You are not signed in. Reload the page to sign in.");
  const caller = await callerIn(workspaceSlug, user);
  if (!caller) throw new AppError("not_found", "There is no such workspace, or you are not a member of it.");
  return caller;
}
