import { db } from "@/lib/db/client";
import { inAnyCase } from "@/lib/db/in-any-case";
import { personActorId } from "@/lib/services/members/person-actor";
import type { Caller } from "@/lib/services/use-case";

/** The member with this login, or else an actor named after it. Their write permission on GitHub stands for a role. */
export async function requesterOf(workspaceId: string, login: string): Promise<Caller> {
  const user = await db().user.findFirst({
    where: { githubLogin: inAnyCase(login), members: { some: { workspaceId } } },
    orderBy: { createdAt: "asc" },
  });
  const person = user ?? { id: `github:${login.toLowerCase()}`, name: login };
  const actorId = await personActorId(db(), person, workspaceId);
  return { workspaceId, userId: person.id, actorId, name: person.name, role: "member" };
}
