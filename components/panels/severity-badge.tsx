import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Severity } from "@/lib/review/panels/severity";

const TONES = { high: "danger", medium: "warning", low: "neutral" } as const;

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  return <Badge tone={TONES[severity]}>{severity}</Badge>;
}
