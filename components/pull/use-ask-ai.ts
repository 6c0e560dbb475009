import type { ReactNode } from "react";
import { useCan } from "@/components/shell/viewer";
import { usePull } from "./pull-context";
import { useStartReview, type ReviewStarter } from "./use-start-review";

interface AskAi {
  available: boolean;
  pending: boolean;
  /** After a push it reviews the changes. With no push there are none, so it reviews everything. */
  start(): void;
  /** For a choice of scope. */
  starter: ReviewStarter;
  dialog: ReactNode;
}

export function useAskAi(): AskAi {
  const { address, pull } = usePull();
  const canReview = useCan("review");
  const starter = useStartReview({ ...address, id: pull.id });
  return {
    available: pull.state === "open" && canReview,
    pending: starter.starting !== null,
    start: () => starter.start(pull.pass?.stale === false ? "everything" : "changes"),
    starter,
    dialog: starter.dialog,
  };
}
