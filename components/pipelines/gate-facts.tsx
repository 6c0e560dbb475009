import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/review-badges/verdict-badge";
import { Notice } from "@/components/ui/notice";
import type { GateView } from "@/lib/services/pipelines/get-runs";

const SHOWN = 10;

export function GateFacts({ gate, stale }: { gate: GateView; stale: boolean }): ReactNode {
  const { verdict, dryRunOnly, underWay, refusal } = gate;
  return (
    <>
      <div className="flex flex-col items-start gap-2">
        <VerdictBadge verdict={verdict} stale={stale} size="lg" />
        <Lines lines={verdict.reasons.map(({ text }) => text)} />
      </div>
      {dryRunOnly.length > 0 && (
        <Notice tone="warning" title="A dry run found more on this commit">
          <Lines lines={dryRunOnly} />
          <p className="mt-1 text-muted">
            The verdict here, and what is posted, leave that out. Confirm a finding on the Review tab to make it count.
          </p>
        </Notice>
      )}
      {underWay && (
        <Notice tone="warning">Another review of this commit is under way, and may change the verdict.</Notice>
      )}
      {refusal && <Notice tone="warning">{refusal}</Notice>}
    </>
  );
}

function Lines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="list-disc pl-4 wrap-anywhere">
      {lines.slice(0, SHOWN).map((line, index) => (
        <li key={index}>{line}</li>
      ))}
      {lines.length > SHOWN && <li>{lines.length - SHOWN} more</li>}
    </ul>
  );
}
