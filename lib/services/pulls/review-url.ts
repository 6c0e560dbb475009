import { publicUrl } from "@/lib/config/addresses";
import type { PullAddress } from "./find-pull";

/** The Review tab, for a link from outside the app. */
export function reviewUrlOf(workspaceSlug: string, { owner, repo, number }: PullAddress): string {
  return `${publicUrl()}/w/${workspaceSlug}/pr/${owner}/${repo}/${number}/review`;
}
