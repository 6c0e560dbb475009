import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import { inAnyCase } from "@/lib/db/in-any-case";
import type { RepoRef } from "@/lib/github/types";
import type { Caller } from "./use-case";

export async function findRepository({ workspaceId }: Pick<Caller, "workspaceId">, id: string): Promise<Repository> {
  const repository = await db().repository.findFirst({ where: { id, workspaceId } });
  if (!repository) throw new AppError("not_found", "There is no such repository in this workspace.");
  return repository;
}

/** Like GitHub, it ignores the letter case of names. */
export function knownRepository(workspaceId: string, { owner, name }: RepoRef): Promise<Repository | null> {
  return db().repository.findFirst({ where: { workspaceId, owner: inAnyCase(owner), name: inAnyCase(name) } });
}
