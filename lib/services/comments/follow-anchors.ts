import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import type { Checkout } from "@/lib/ports/checkout";
import { lineFollower, type Anchor } from "@/lib/review/draft-comment";
import type { Lines } from "@/lib/review/finding";
import { checkoutOfRange } from "@/lib/services/checkouts";

type Follower = ReturnType<typeof lineFollower>;

export interface Followed {
  path: string;
  lines: Lines | null;
}

/** Two commits of a pull request's repository. The caller has checked that it may be read. */
export async function checkoutBetween(pullRequestId: string, base: string, head: string): Promise<Checkout> {
  const { repository } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    select: { repository: true },
  });
  return checkoutOfRange(repository.workspaceId, formatRepoRef(repository), base, head);
}

/** The anchor's file in the anchor's commit; null when there is none. */
export async function readAnchored(pullRequestId: string, anchor: Anchor): Promise<string | null> {
  const { commitSha, path, previousPath, lines } = anchor;
  const checkout = await checkoutBetween(pullRequestId, commitSha, commitSha);
  return checkout.readFile(lines?.side === "base" ? (previousPath ?? path) : path, "head");
}

/** Says where an anchor is in the checkout's change: null when its lines differ there, or its file is not part of it. */
export function anchorFollower(pullRequestId: string, target: Checkout): (anchor: Anchor) => Promise<Followed | null> {
  const followers = new Map<string, Promise<Follower | null>>();

  async function followerOf(anchor: Anchor, path: string, side: Lines["side"]): Promise<Follower | null> {
    try {
      const [before, after] = await Promise.all([readAnchored(pullRequestId, anchor), target.readFile(path, side)]);
      return before === null || after === null ? null : lineFollower(before, after);
    } catch (error) {
      // A force-push took the commit, or the file is text no more. An outage must not make anything look outdated.
      if (error instanceof AppError && ["not_found", "invalid", "too_large"].includes(error.code)) return null;
      throw error;
    }
  }

  return async (anchor) => {
    const changes = await target.changes();
    const file =
      changes.find(({ path }) => path === anchor.path) ??
      changes.find(({ previousPath }) => previousPath === (anchor.previousPath ?? anchor.path));
    if (!file) return null;
    const { path } = file;
    const { lines, commitSha } = anchor;
    const isOld = lines?.side === "base";
    if (!lines || commitSha === target.commits[isOld ? "mergeBaseSha" : "headSha"]) return { path, lines };

    const key = [commitSha, lines.side, anchor.path].join(" ");
    const follower = followers.get(key) ?? followerOf(anchor, isOld ? (file.previousPath ?? path) : path, lines.side);
    followers.set(key, follower);
    const followed = (await follower)?.(lines);
    return followed ? { path, lines: followed } : null;
  };
}
