import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { JuryResult } from "@/lib/review/panels/jury";
import { RESULT_WORDS } from "@/lib/review/panels/panel-markdown";

const TONES: Record<JuryResult, Tone> = {
  PASS: "success",
  PASS_WITH_NOTES: "success",
  CONDITIONAL: "warning",
  FAIL: "danger",
  INCOMPLETE: "warning",
};

/** For a jury's result, or one juror's vote. */
export function ResultBadge({ result }: { result: JuryResult }): ReactNode {
  return <Badge tone={TONES[result]}>{RESULT_WORDS[result]}</Badge>;
}
