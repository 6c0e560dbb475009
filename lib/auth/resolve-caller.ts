import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import type { Caller } from "@/lib/services/use-case";
import { auth } from "./auth";

export interface SignedInUser {
  id: string;
  name: string;
}

const roleSchema = z.enum(["admin", "member", "viewer"]);

export async function userOf(headers: Headers): Promise<SignedInUser | null> {
  const session = await auth().api.getSession({ headers });
  return session && { id: session.user.id, name: session.user.name };
}

async function actorIdOf(user: SignedInUser, workspaceId: string): Promise<string> {
  const identity = { workspaceId, kind: "person", key: user.id } as const;
  const where = { workspaceId_kind_key: identity };
  const known = await db().actor.findUnique({ where });
  if (known?.name === user.name) return known.id;
  const actor = await db().actor.upsert({
    where,
    create: { ...identity, name: user.name },
    update: { name: user.name },
  });
  return actor.id;
}

/** Null when the user is not a member, which looks the same as when there is no such workspace. */
export async function callerIn(workspaceSlug: string, user: SignedInUser): Promise<Caller | null> {
  const member = await db().member.findFirst({
    where: { userId: user.id, workspace: { slug: storable(workspaceSlug) } },
  });
  if (!member) return null;
  return {
    workspaceId: member.workspaceId,
    userId: user.id,
    actorId: await actorIdOf(user, member.workspaceId),
    name: user.name,
    role: roleSchema.parse(member.role),
  };
}

/** For actions and route handlers. Pages use `requireCaller`. */
export async function resolveCaller(headers: Headers, workspaceSlug: string): Promise<Caller> {
  const user = await userOf(headers);
  if (!user)
    throw new AppError("unauthenticated", "You are not signed in. Run `control-center login-link` for a link.");
  const caller = await callerIn(workspaceSlug, user);
  if (!caller) throw new AppError("not_found", "There is no such workspace, or you are not a member of it.");
  return caller;
}
