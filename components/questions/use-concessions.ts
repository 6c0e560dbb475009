import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import type { UndoStack } from "@/components/review/use-undo";
import { isLive, type DismissReason, type Finding } from "@/lib/review/finding";
import type { Concession } from "@/lib/services/questions/concessions";

export interface Concessions {
  /** The one that waits for a person. */
  of(finding: Finding): Concession | undefined;
  accept(finding: Finding): void;
  keep(finding: Finding): void;
}

export function useConcessions(
  undoStack: UndoStack,
  dismiss: (finding: Finding, reason: DismissReason) => void,
): Concessions {
  const { address, pull } = usePull();
  const all = useAppQuery("listConcessions", address).data;
  const store = useCommand("keepFinding", { scope: { id: `keep:${pull.id}` } });
  const of: Concessions["of"] = (finding) =>
    isLive(finding) ? all?.find(({ findingId }) => finding.filings.some(({ id }) => id === findingId)) : undefined;

  return {
    of,
    accept(finding) {
      const concession = of(finding);
      if (concession) dismiss(finding, concession.reason);
    },
    keep(finding) {
      const concession = of(finding);
      if (!concession || store.isPending) return;
      const target = { pullRequestId: pull.id, findingId: concession.findingId };
      const undo = (): Promise<void> => store.mutateAsync({ ...target, kept: false });
      const entry = { label: "Kept", subject: finding.title, findingId: finding.id, undo };
      undoStack.push(entry);
      store.mutateAsync({ ...target, kept: true }).catch(() => undoStack.forget(entry));
    },
  };
}
