import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { hasLapsed } from "@/lib/services/members/lapse";
import { roleSchema } from "@/lib/services/permissions";
import type { Caller, SignedInUser } from "@/lib/services/use-case";
import { personActorId } from "@/lib/services/workspaces/person-actor";
import { auth } from "./auth";

export async function userOf(headers: Headers): Promise<SignedInUser | null> {
  const session = await auth().api.getSession({ headers });
  if (!session) return null;
  const { id: sessionId, confinedTo, alsoOpens } = session.session;
  const confinement = confinedTo ? { sessionId, workspaceIds: [confinedTo, ...(alsoOpens ?? [])] } : undefined;
  return { id: session.user.id, name: session.user.name, confinement };
}

/**
 * The signed-in person, if they may link a GitHub account. A confined session may not, since an admin could be using
 * it.
 */
export async function unconfinedUserOf(headers: Headers): Promise<SignedInUser | null> {
  const user = await userOf(headers);
  return user?.confinement ? null : user;
}

/** Null when the user is not a member, which looks the same as when there is no such workspace. Throws if their membership has lapsed. */
export async function callerIn(workspaceSlug: string, user: SignedInUser): Promise<Caller | null> {
  const member = await db().member.findFirst({
    where: { userId: user.id, workspace: { slug: storable(workspaceSlug) } },
  });
  const opens = user.confinement?.workspaceIds;
  if (!member || (opens && !opens.includes(member.workspaceId))) return null;
  if (hasLapsed(member)) {
    throw new AppError(
      "unauthenticated",
      `Sign in to Control Center with GitHub again, to show that you are still in ${member.organization}. This workspace cannot ask GitHub that itself, so it needs a sign-in each day.`,
    );
  }
  return {
    workspaceId: member.workspaceId,
    userId: user.id,
    actorId: await personActorId(db(), user, member.workspaceId),
    name: user.name,
    role: roleSchema.parse(member.role),
    inPerson: true,
    ...(opens && { confined: true, opens, linkSessionId: user.confinement?.sessionId }),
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
