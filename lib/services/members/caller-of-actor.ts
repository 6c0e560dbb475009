import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { roleSchema } from "@/lib/services/permissions";
import type { Caller } from "@/lib/services/use-case";
import { hasLapsed } from "./lapse";

/** For work that goes on in a person's name while they are away. It has the role that they have now. */
export async function callerOfActor(actorId: string): Promise<Caller> {
  const { workspaceId, key: userId, name } = await db().actor.findUniqueOrThrow({ where: { id: actorId } });
  const member = await db().member.findUnique({ where: { workspaceId_userId: { workspaceId, userId } } });
  if (!member) throw new AppError("forbidden", `This acts in the name of ${name}, who is no longer a member.`);
  if (hasLapsed(member))
    throw new AppError("forbidden", `This acts in the name of ${name}, who must first sign in with GitHub again.`);
  return { workspaceId, userId, actorId, name, role: roleSchema.parse(member.role) };
}
