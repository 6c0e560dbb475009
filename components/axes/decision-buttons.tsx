"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { AxisEntry } from "@/lib/review/axes/axis";
import type { Decide } from "./use-decide";

interface DecisionButtonsProps {
  entry: AxisEntry;
  decide: Decide | null;
  /** The button that clears it, and the same in the past tense. */
  words: [action: string, done: string];
  rejectable?: boolean;
}

export function DecisionButtons({
  entry: { id, decision },
  decide,
  words,
  rejectable,
}: DecisionButtonsProps): ReactNode {
  const button = (label: string, outcome: Parameters<Decide>[1]): ReactNode =>
    decide && (
      <Button
        size="sm"
        variant={outcome === "approved" ? "secondary" : "ghost"}
        onClick={({ currentTarget }) => {
          decide([id], outcome);
          // The button that was pressed is about to go.
          currentTarget.parentElement?.focus({ preventScroll: true });
        }}
      >
        {label}
      </Button>
    );
  return (
    <div tabIndex={-1} className="ml-auto flex min-h-7 shrink-0 items-center gap-1.5 outline-none">
      {decision ? (
        <>
          <Badge tone={decision.outcome === "rejected" ? "danger" : "success"}>
            {decision.outcome === "rejected" ? "Rejected" : words[1]} by {decision.by}
          </Badge>
          {button("Take back", null)}
        </>
      ) : (
        <>
          {rejectable && button("Reject", "rejected")}
          {button(words[0], "approved")}
        </>
      )}
    </div>
  );
}
