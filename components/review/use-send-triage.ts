import { useQueryClient } from "@tanstack/react-query";
import { useCallback } from "react";
import { queryKey } from "@/components/data/query-key";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { applyTriage, undoOf, type Triage } from "@/lib/review/triage";

/** Shows the steps at once, and stores them in the order in which they were taken. Resolves to whether that worked. */
export function useSendTriage(passId: string): (steps: Triage[]) => Promise<boolean> {
  const { address, pull } = usePull();
  const { actor } = pull;
  const client = useQueryClient();

  /** Returns the steps that take these back. */
  function show(steps: Triage[]): Triage[] {
    const back: Triage[] = [];
    client.setQueryData(queryKey("getReview", address), (review) => {
      if (review?.pass.id !== passId) return review;
      let { ledger } = review;
      for (const step of steps) {
        back.unshift(...undoOf(step, ledger, actor));
        ledger = applyTriage(ledger, step, actor);
      }
      return { ...review, ledger };
    });
    return back;
  }

  const { mutateAsync } = useCommand("triageReview", {
    scope: { id: `triage:${passId}` },
    onMutate: ({ steps }) => show(steps),
    // The refresh that follows would do this too, but not when the server is out of reach.
    onError: (_error, _input, back) => void show(back ?? []),
  });

  return useCallback(
    (steps) =>
      mutateAsync({ passId, steps }).then(
        () => true,
        () => false,
      ),
    [mutateAsync, passId],
  );
}
