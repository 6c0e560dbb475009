import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Caller } from "@/lib/services/use-case";

export async function findPass({ workspaceId }: Caller, passId: string): Promise<{ spaceId: string; level: string }> {
  const pass = await db().pass.findFirst({
    where: { id: passId, run: { workspaceId } },
    select: { spaceId: true, level: true },
  });
  if (!pass) throw new AppError("not_found", "There is no such review in this workspace.");
  return pass;
}
