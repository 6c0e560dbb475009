import { z } from "zod";
import type { Checkout } from "@/lib/ports/checkout";
import { anchorSchema, type DraftComment } from "@/lib/review/draft-comment";
import { checkoutOfSource, diffSourceSchema } from "@/lib/services/reviews/diff-source";
import { defineQuery } from "@/lib/services/use-case";
import { loadDraftComments } from "./drafts";
import { anchorFollower, checkoutBetween, type Followed } from "./follow-anchors";
import { requirePull } from "./save-draft-comment";

const sha = anchorSchema.shape.commitSha;
/** By its commits, so that asking again after each change costs GitHub nothing. */
const diffSchema = z.object({ pullRequestId: z.string(), headSha: sha, mergeBaseSha: sha });
export type DiffCommits = z.infer<typeof diffSchema>;

function checkoutOf({ pullRequestId, mergeBaseSha, headSha }: DiffCommits): Promise<Checkout> {
  return checkoutBetween(pullRequestId, mergeBaseSha, headSha);
}

/** The commit in which the old lines of a diff are numbered. */
export const getMergeBase = defineQuery({
  permission: "read",
  input: z.object({ source: diffSourceSchema }),
  async run(caller, { source }): Promise<string> {
    return (await checkoutOfSource(caller, source)).commits.mergeBaseSha;
  },
});

export const listDraftComments = defineQuery({
  permission: "triage",
  input: diffSchema,
  async run(caller, diff): Promise<DraftComment[]> {
    await requirePull(caller, diff.pullRequestId);
    return loadDraftComments(caller, diff.pullRequestId, () => checkoutOf(diff));
  },
});

/** Where lines of other commits stand in a diff, by their keys. Null for those that it does not have unchanged. */
export const followAnchors = defineQuery({
  permission: "read",
  input: diffSchema.extend({ anchors: z.array(anchorSchema.extend({ key: z.string() })).max(5000) }),
  async run(caller, { anchors, ...diff }): Promise<{ key: string; place: Followed | null }[]> {
    await requirePull(caller, diff.pullRequestId);
    const follow = anchorFollower(diff.pullRequestId, await checkoutOf(diff));
    const places = [];
    for (const anchor of anchors) places.push({ key: anchor.key, place: await follow(anchor) });
    return places;
  },
});
