import { useQueryClient } from "@tanstack/react-query";
import { queryKey } from "@/components/data/query-key";
import { useSendCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { applyTriage, undoOf, type Triage } from "@/lib/review/triage";
import { afterPaint } from "./after-paint";

/** Shows the steps at once, and stores them in the order in which they were taken. Rejects if that failed. */
export function useSendTriage(passId: string): (steps: Triage[]) => Promise<void> {
  const { address, pull } = usePull();
  const client = useQueryClient();
  const store = useSendCommand("triageReview", {
    scope: { id: `triage:${passId}` },
    // Marks it as optimistic. The steps are shown before this runs, so that one render serves them and the selection.
    onMutate: afterPaint,
    changeOf: ({ findingIds }) => ({ sort: "triage", pullRequestId: pull.id, findings: { passId, findingIds } }),
  });

  /** Returns the steps that take these back. */
  function show(steps: Triage[]): Triage[] {
    const back: Triage[] = [];
    client.setQueryData(queryKey("getReview", address), (review) => {
      if (review?.pass.id !== passId) return review;
      let { ledger } = review;
      for (const step of steps) {
        back.unshift(...undoOf(step, ledger, pull.actor));
        ledger = applyTriage(ledger, step, pull.actor);
      }
      return { ...review, ledger };
    });
    return back;
  }

  return async (steps) => {
    const back = show(steps);
    try {
      await store({ passId, steps });
    } catch (error) {
      // The refresh that follows would do this too, but not when the server is out of reach.
      show(back);
      throw error;
    }
  };
}
