import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Prisma, Repository } from "@/lib/db/generated/client";
import { inAnyCase } from "@/lib/db/in-any-case";
import type { RepoRef } from "@/lib/github/types";
import type { Caller } from "./use-case";

export async function findRepository({ workspaceId }: Pick<Caller, "workspaceId">, id: string): Promise<Repository> {
  const repository = await db().repository.findFirst({ where: { id, workspaceId } });
  if (!repository) throw new AppError("not_found", "There is no such repository in this workspace.");
  return repository;
}

/** Like GitHub, it ignores the letter case of names, and takes a former one. No two repositories answer to one name. */
export function answeringTo(fullName: string): Prisma.RepositoryWhereInput {
  const [owner = "", ...name] = fullName.split("/");
  return {
    OR: [
      { owner: inAnyCase(owner), name: inAnyCase(name.join("/")) },
      { formerNames: { has: fullName.toLowerCase() } },
    ],
  };
}

export function knownRepository(workspaceId: string, fullName: string): Promise<Repository | null> {
  return db().repository.findFirst({ where: { workspaceId, ...answeringTo(fullName) } });
}

export function hasSameName(a: RepoRef, b: RepoRef): boolean {
  return a.owner === b.owner && a.name === b.name;
}
