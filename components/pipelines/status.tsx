import { Check, CircleAlert, CircleDashed, CircleSlash, Hand, LoaderCircle, X, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { RunRow, RunStepView } from "@/lib/services/pipelines/get-runs";

export type Status = RunRow["status"] | RunStepView["status"] | "approved" | "rejected";

const LOOKS: Record<Status, [label: string, tone: Tone, icon: LucideIcon]> = {
  pending: ["Not started", "neutral", CircleDashed],
  queued: ["Queued", "neutral", CircleDashed],
  running: ["Running", "info", LoaderCircle],
  waiting: ["Waits for a person", "warning", Hand],
  // Not green: a run that finished may well have found a blocker.
  finished: ["Finished", "neutral", Check],
  approved: ["Approved", "neutral", Check],
  rejected: ["Rejected", "danger", X],
  skipped: ["Skipped", "neutral", CircleSlash],
  failed: ["Failed", "danger", CircleAlert],
  cancelled: ["Cancelled", "warning", CircleSlash],
};

/** An approval that has ended shows how. */
export function statusOfStep({ node, status, output }: RunStepView): Status {
  return node.type === "approval" && (output === "approved" || output === "rejected") ? output : status;
}

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const [label, tone, icon] = LOOKS[status];
  return (
    <Badge tone={tone} icon={icon} className={status === "running" ? "[&>svg]:animate-spin" : undefined}>
      {label}
    </Badge>
  );
}
