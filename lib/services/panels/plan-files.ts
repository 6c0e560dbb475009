import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Checkout } from "@/lib/ports/checkout";
import { checkoutOfPull, checkoutOfRepository } from "@/lib/services/checkouts";
import { findRepository } from "@/lib/services/repositories";
import { defineQuery, type Caller } from "@/lib/services/use-case";

const MAX_LISTED = 2_000;

/** What a panel's agents may read: a repository's default branch, or one of its pull requests. */
export const planSourceSchema = z.object({
  repositoryId: z.string().nullable().default(null),
  pullNumber: z.int32().positive().nullable().default(null),
});

interface Source {
  repositoryId: string | null;
  pullRequestId: string | null;
}

export async function findPlanSource(
  caller: Caller,
  { repositoryId, pullNumber }: z.infer<typeof planSourceSchema>,
): Promise<Source> {
  if (repositoryId !== null) await findRepository(caller, repositoryId);
  if (repositoryId === null || pullNumber === null) return { repositoryId, pullRequestId: null };
  const pull = await db().pullRequest.findUnique({
    where: { repositoryId_number: { repositoryId, number: pullNumber } },
  });
  if (!pull) throw new AppError("not_found", `Pull request #${pullNumber} is not in the inbox.`);
  return { repositoryId, pullRequestId: pull.id };
}

export async function checkoutOfSource({ repositoryId, pullRequestId }: Source): Promise<Checkout | null> {
  if (pullRequestId) return checkoutOfPull(pullRequestId);
  return repositoryId ? (await checkoutOfRepository(repositoryId)).checkout : null;
}

const fileSourceSchema = planSourceSchema.extend({ repositoryId: z.string() });

/** Markdown files, those that the pull request changes first, and the open pull requests to choose from. */
export const listPlanFiles = defineQuery({
  permission: "read",
  input: fileSourceSchema,
  async run(caller, named): Promise<{ paths: string[]; pulls: { number: number; title: string }[] }> {
    const checkout = await checkoutOfSource(await findPlanSource(caller, named));
    const changed =
      (await checkout?.changes())?.filter(({ status }) => status !== "deleted").map(({ path }) => path) ?? [];
    const paths = new Set([...changed, ...((await checkout?.listFiles("head")) ?? [])]);
    return {
      paths: [...paths].filter((path) => /\.(md|mdx|markdown)$/i.test(path)).slice(0, MAX_LISTED),
      pulls: await db().pullRequest.findMany({
        where: { repositoryId: named.repositoryId, state: "open" },
        select: { number: true, title: true },
        orderBy: { number: "desc" },
        take: MAX_LISTED,
      }),
    };
  },
});

export const readPlanFile = defineQuery({
  permission: "read",
  input: fileSourceSchema.extend({ path: z.string().min(1) }),
  async run(caller, { path, ...named }): Promise<string> {
    const text = await (await checkoutOfSource(await findPlanSource(caller, named)))?.readFile(path, "head");
    if (text == null) throw new AppError("not_found", `There is no file ${path} there.`);
    return text;
  },
});
