import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import type { Caller } from "./use-case";

export async function findRepository({ workspaceId }: Pick<Caller, "workspaceId">, id: string): Promise<Repository> {
  const repository = await db().repository.findFirst({ where: { id, workspaceId } });
  if (!repository) throw new AppError("not_found", "There is no such repository in this workspace.");
  return repository;
}
