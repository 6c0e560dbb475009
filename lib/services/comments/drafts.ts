import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import type { Checkout } from "@/lib/ports/checkout";
import { anchorSchema, type DraftComment } from "@/lib/review/draft-comment";
import type { Caller } from "@/lib/services/use-case";
import { anchorFollower } from "./follow-anchors";

/**
 * The only drafts that a caller may see or change. An API token has none. An admin could be holding a session from a
 * sign-in link, so such a session shares no drafts with the person's other sessions.
 */
export function ownDrafts(caller: Caller): Prisma.DraftCommentWhereInput {
  const { workspaceId, userId, linkSessionId = null } = caller;
  return hasDrafts(caller) ? { member: { workspaceId, userId }, linkSessionId } : { id: { in: [] } };
}

export function hasDrafts({ token, confined, linkSessionId }: Caller): boolean {
  return !token && (!confined || linkSessionId !== undefined);
}

/**
 * The caller's drafts, oldest first, placed in the checkout's change. Only for a person's own request: work that goes
 * on in their name must not read them.
 *
 * @param checkout a function is called only if there are drafts
 */
export async function loadDraftComments(
  caller: Caller,
  pullRequestId: string,
  checkout: Checkout | (() => Promise<Checkout>),
): Promise<DraftComment[]> {
  const rows = await db().draftComment.findMany({
    where: { ...ownDrafts(caller), pullRequestId },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  if (rows.length === 0) return [];
  const follow = anchorFollower(pullRequestId, typeof checkout === "function" ? await checkout() : checkout);
  return Promise.all(
    rows.map(async ({ id, version, body, suggestedCode, originalCode, ...row }) => {
      const anchor = anchorSchema.parse(row.anchor);
      const followed = await follow(anchor);
      const place = followed ?? { path: anchor.path, lines: null };
      return { id, version, body, suggestedCode, originalCode, ...place, outdated: followed === null, anchor };
    }),
  );
}

/** Removes exactly these versions, so a draft that was edited since stays. Resolves to how many there were. */
export async function removeDraftVersions(tx: Transaction, versions: string[]): Promise<number> {
  return (await tx.draftComment.deleteMany({ where: { version: { in: versions } } })).count;
}
