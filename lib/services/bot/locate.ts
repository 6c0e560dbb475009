import { db } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import type { RepoRef } from "@/lib/github/types";
import { inAnyCase } from "@/lib/services/pulls/find-pull";
import type { Caller } from "@/lib/services/use-case";

export function knownRepository(workspaceId: string, { owner, name }: RepoRef): Promise<Repository | null> {
  return db().repository.findFirst({ where: { workspaceId, owner: inAnyCase(owner), name: inAnyCase(name) } });
}

/** The member with this login, or else an actor named after it. Their write permission on GitHub stands for a role. */
export async function requesterOf(workspaceId: string, login: string): Promise<Caller> {
  const user = await db().user.findFirst({
    where: { githubLogin: inAnyCase(login), members: { some: { workspaceId } } },
    orderBy: { createdAt: "asc" },
  });
  const { id: userId, name } = user ?? { id: `github:${login.toLowerCase()}`, name: login };
  const identity = { workspaceId, kind: "person", key: userId } as const;
  await db().actor.createMany({ data: { ...identity, name }, skipDuplicates: true });
  const actor = await db().actor.findUniqueOrThrow({ where: { workspaceId_kind_key: identity } });
  return { workspaceId, userId, actorId: actor.id, name, role: "member" };
}
