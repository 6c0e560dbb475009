import { useSendCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import type { DraftComment } from "@/lib/review/draft-comment";

/** Puts a draft back where it was written. It works after the caller has left the page. */
export function useRestoreDraft(): (draft: DraftComment) => Promise<unknown> {
  const pullRequestId = usePull().pull.id;
  const save = useSendCommand("saveDraftComment", { changeOf: () => ({ sort: "drafts" }) });
  return ({ id, anchor, body, suggestedCode }) => save({ pullRequestId, commentId: id, anchor, body, suggestedCode });
}
