import type { ReactNode } from "react";
import { labelOf } from "@/components/review/labels";
import { Card } from "@/components/ui/card";
import { formatCost } from "@/lib/review/cost/prices";
import type { NamedCost } from "@/lib/review/insights/costs";
import { acceptanceRate, type Fate, type NamedTally } from "@/lib/review/insights/tally";
import { BarTable, type Column } from "./bar-table";
import { formatCount, formatPerAccepted, formatShare } from "./figures";

const FILLS: Record<Fate, string> = { accepted: "bg-accent", dismissed: "bg-warning", undecided: "bg-line-strong" };

function fateColumn(fate: Fate): Column<NamedTally> {
  return {
    heading: labelOf(fate),
    text: (tally) => formatCount(tally[fate]),
    bar: { fill: FILLS[fate], size: (tally) => tally[fate] },
  };
}

const FATE_COLUMNS: Column<NamedTally>[] = [
  fateColumn("accepted"),
  fateColumn("dismissed"),
  fateColumn("undecided"),
  { heading: "Rate", text: (tally) => formatShare(acceptanceRate(tally)) },
];

const COST_COLUMNS: Column<NamedCost>[] = [
  { heading: "Spent", text: ({ spent }) => formatCost(spent) },
  { heading: "Accepted", text: ({ accepted }) => formatCount(accepted) },
  { heading: "Each", text: formatPerAccepted, bar: { fill: "bg-muted", size: ({ perAccepted }) => perAccepted ?? 0 } },
];

interface FateCardProps {
  subject: string;
  tallies: NamedTally[];
  nameOf?(name: string): string;
}

export function FateCard({ subject, tallies, nameOf = String }: FateCardProps): ReactNode {
  return (
    <Card title={`Findings by ${subject.toLowerCase()}`}>
      <BarTable
        subject={subject}
        rows={tallies}
        nameOf={({ name }) => (name === null ? "Not recorded" : nameOf(name))}
        columns={FATE_COLUMNS}
        empty="No agent filed a finding."
      />
    </Card>
  );
}

export function DismissalCard({ tallies, total }: { tallies: NamedTally[]; total: number }): ReactNode {
  return (
    <Card title="Why findings were dismissed">
      <BarTable
        subject="Reason"
        rows={tallies}
        nameOf={({ name }) => (name === null ? "No reason given" : labelOf(name))}
        columns={[
          fateColumn("dismissed"),
          { heading: "Share", text: ({ dismissed }) => formatShare(dismissed / total) },
        ]}
        empty="No finding was dismissed."
      />
    </Card>
  );
}

export function CostCard({ subject, costs }: { subject: string; costs: NamedCost[] }): ReactNode {
  return (
    <Card
      title={`Cost per accepted finding, by ${subject.toLowerCase()}`}
      description="All that it spent, at each review's own prices."
    >
      <BarTable
        subject={subject}
        rows={costs}
        nameOf={({ name }) => name}
        columns={COST_COLUMNS}
        empty="No model answered."
      />
    </Card>
  );
}
