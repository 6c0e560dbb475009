import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { FIX_LABEL_WORDS, type FixReport } from "@/lib/review/fix";
import type { FixRow } from "@/lib/services/fixes/get-fixes";

const TONES: Record<FixReport["label"], Tone> = {
  proven: "success",
  tests_pass: "info",
  not_run: "warning",
  tests_fail: "danger",
};

export function FixBadge({ fix: { summary, status } }: { fix: FixRow }): ReactNode {
  if (summary) return <Badge tone={TONES[summary.label]}>{FIX_LABEL_WORDS[summary.label]}</Badge>;
  if (status === "failed") return <Badge tone="danger">Failed</Badge>;
  if (status === "cancelled") return <Badge>Cancelled</Badge>;
  return <Badge tone="info">{status === "queued" ? "Queued" : "Running"}</Badge>;
}
