import { useQueryClient } from "@tanstack/react-query";
import { queryKey } from "@/components/data/query-key";
import { hasWorked } from "@/components/data/request-error";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import type { CheckDecision } from "@/lib/review/axes/check-decision";

/** No outcome takes the decisions back. Resolves to whether it was stored. */
export type Decide = (keys: string[], outcome: CheckDecision["outcome"] | null, reason?: string) => Promise<boolean>;

/** The verdict follows at once. Null for someone who may not decide. */
export function useDecide(passId: string): Decide | null {
  const { address, pull } = usePull();
  const client = useQueryClient();
  const command = useCommand("decide", {
    scope: { id: `triage:${passId}` },
    changeOf: () => ({ sort: "triage", pullRequestId: pull.id, findings: { passId, findingIds: [] } }),
    onMutate: ({ keys, outcome, reason }) =>
      client.setQueryData(queryKey("getReview", address), (review) => {
        if (review?.pass.id !== passId) return review;
        const kept = review.ledger.decisions.filter(({ id }) => !keys.includes(id));
        const taken = outcome ? keys.map((id) => ({ id, outcome, reason: reason || null, by: pull.actor.name })) : [];
        return { ...review, ledger: { ...review.ledger, decisions: [...kept, ...taken] } };
      }),
  });
  return useCan("triage")
    ? (keys, outcome, reason) => hasWorked(command.mutateAsync({ passId, keys, outcome, reason }))
    : null;
}
