import type { ReactNode } from "react";
import { PriorityCounts } from "@/components/review-badges/priority-badge";
import { VerdictBadge } from "@/components/review-badges/verdict-badge";
import { Badge } from "@/components/ui/badge";
import type { Verdict } from "@/lib/review/verdict";
import { percent } from "./labels";

interface VerdictLineProps {
  verdict: Omit<Verdict, "reasons">;
  stale: boolean;
  size?: "lg";
}

export function VerdictLine({ verdict, stale, size }: VerdictLineProps): ReactNode {
  return (
    <div role="status" aria-label="Verdict" className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <VerdictBadge verdict={verdict} stale={stale} size={size} />
      {verdict.nothingRead && <Badge tone="warning">Nothing was read</Badge>}
      {stale && <Badge tone="warning">Stale</Badge>}
      <PriorityCounts counts={verdict.counts} className={size && "text-sm"} />
      {size && verdict.confidence !== null && (
        <span className="text-muted tabular-nums">{percent(verdict.confidence)} confidence</span>
      )}
    </div>
  );
}
