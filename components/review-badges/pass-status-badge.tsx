import { Check, CircleAlert, CircleDot, CircleSlash, Clock, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Spinner } from "@/components/ui/spinner";
import type { PassStatus } from "@/lib/review/pass";

/** A status with no icon is in progress, and shows a spinner. */
const LOOKS: Record<PassStatus, { label: string; tone: Tone; icon?: LucideIcon }> = {
  requested: { label: "Queued", tone: "neutral", icon: Clock },
  in_progress: { label: "Reviewing", tone: "info" },
  awaiting_approval: { label: "Ready to publish", tone: "info", icon: CircleDot },
  publishing: { label: "Publishing", tone: "info" },
  completed: { label: "Published", tone: "neutral", icon: Check },
  failed: { label: "Failed", tone: "danger", icon: CircleAlert },
  cancelled: { label: "Cancelled", tone: "neutral", icon: CircleSlash },
};

export function PassStatusBadge({ status }: { status: PassStatus }): ReactNode {
  const { label, tone, icon } = LOOKS[status];
  return (
    <Badge tone={tone} icon={icon}>
      {!icon && <Spinner />}
      {label}
    </Badge>
  );
}
