import type { ReactNode } from "react";
import { labelOf } from "@/components/review/labels";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Finding } from "@/lib/review/finding";
import { progressOf, type Progress } from "@/lib/review/rereview/progress";

const TONES: Record<Progress, Tone> = { new: "info", still_open: "neutral", reopened: "warning", fixed: "success" };

export function ProgressMark({ finding }: { finding: Finding }): ReactNode {
  const progress = progressOf(finding);
  return progress && <Badge tone={TONES[progress]}>{labelOf(progress)}</Badge>;
}
