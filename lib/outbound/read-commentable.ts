import type { ChangedFile } from "@/lib/review/diff";
import { commentableIn, commentableInOwnDiff, type Commentable } from "@/lib/review/publish/place";
import type { Destination } from "./github-writes";

/** GitHub's patches decide where a comment may go. Where it cannot make them, our own diff of the same commit does. */
export async function readCommentable(
  { gitHub, pull }: Destination,
  ownDiff: () => Promise<ChangedFile[]>,
): Promise<Commentable> {
  const patches = await gitHub.listPatches(pull);
  return patches ? commentableIn(patches) : commentableInOwnDiff(await ownDiff());
}
