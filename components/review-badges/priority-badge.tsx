import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { PRIORITIES, type Priority } from "@/lib/review/finding";

const LOOKS = {
  P0: { name: "Critical", tone: "danger", text: "text-danger" },
  P1: { name: "Serious", tone: "warning", text: "text-warning" },
  P2: { name: "Moderate", tone: "neutral", text: "text-fg" },
  P3: { name: "Trivial", tone: "neutral", text: "text-muted" },
} as const;

export function PriorityBadge({ priority }: { priority: Priority }): ReactNode {
  const { name, tone, text } = LOOKS[priority];
  return (
    <Badge tone={tone} title={name} className={cn("font-mono", text)}>
      {priority}
    </Badge>
  );
}

/** Leaves out the priorities that have no finding. */
export function PriorityCounts(props: { counts: Record<Priority, number>; className?: string }): ReactNode {
  const present = PRIORITIES.filter((priority) => props.counts[priority] > 0);
  return (
    <span className={cn("inline-flex gap-2 text-xs whitespace-nowrap text-muted tabular-nums", props.className)}>
      {present.length === 0 && "No live findings"}
      {present.map((priority) => (
        <span key={priority} title={LOOKS[priority].name}>
          {props.counts[priority]} <span className={cn("font-medium", LOOKS[priority].text)}>{priority}</span>{" "}
        </span>
      ))}
    </span>
  );
}
