import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { answeringTo } from "@/lib/services/repositories";
import type { Caller } from "@/lib/services/use-case";

const name = z.string().regex(/^[\w.-]{1,100}$/, "That is not the name of a GitHub account or repository.");

export const pullAddressSchema = z.object({ owner: name, repo: name, number: z.int32().positive() });
export type PullAddress = z.infer<typeof pullAddressSchema>;

const include = { repository: true, space: { include: { activePass: true } } } satisfies Prisma.PullRequestInclude;
export type FoundPull = Prisma.PullRequestGetPayload<{ include: typeof include }>;

/** Throws `not_found` unless the caller's workspace has it. */
export async function findPull({ workspaceId }: Caller, { owner, repo, number }: PullAddress): Promise<FoundPull> {
  const pull = await db().pullRequest.findFirst({
    where: { number, repository: { workspaceId, ...answeringTo(`${owner}/${repo}`) } },
    include,
  });
  if (pull) return pull;
  throw new AppError("not_found", `${owner}/${repo}#${number} is not in this workspace. Add it from the inbox.`);
}
