import { CircleCheck, CircleDashed, CirclePause, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Verdict } from "@/lib/review/verdict";

const LOOKS = {
  ship: { label: "Ship", tone: "success", icon: CircleCheck },
  hold: { label: "Hold", tone: "warning", icon: CirclePause },
  block: { label: "Block", tone: "danger", icon: OctagonX },
} as const;

interface VerdictBadgeProps {
  verdict: Pick<Verdict, "outcome" | "incomplete">;
  /** The verdict is for other code than the current head, so it is shown without colour. */
  stale?: boolean;
  size?: "sm" | "lg";
}

export function VerdictBadge({ verdict: { outcome, incomplete }, stale, size = "sm" }: VerdictBadgeProps): ReactNode {
  const { label, tone, icon } = LOOKS[outcome];
  return (
    <Badge
      tone={stale ? "neutral" : tone}
      icon={incomplete ? CircleDashed : icon}
      className={cn(size === "lg" && "h-7 gap-1.5 rounded-md px-2.5 text-base font-semibold [&>svg]:size-4")}
    >
      {stale && "Was "}
      {incomplete ? `${label} · incomplete` : label}
    </Badge>
  );
}
