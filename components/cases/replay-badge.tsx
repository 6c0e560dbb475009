import type { ReactNode } from "react";
import { FIX_WORDS } from "@/components/rereview/fix-words";
import { Badge, type Tone } from "@/components/ui/badge";
import { LABEL_WORDS, type Proof } from "@/lib/review/replay/proof";
import type { ReplayResult } from "@/lib/review/replay/result";
import type { ReplayRow } from "@/lib/services/replay/get-replays";

const PROOF_TONES: Record<Proof["label"], Tone> = {
  reproduced: "danger",
  not_reproduced: "neutral",
  blocked: "warning",
};
const RESULT_WORDS: Record<ReplayResult["status"], string> = {
  closed: "Closed",
  next_run: "Needs another run",
  blocked: "Blocked",
};
const RESULT_TONES: Record<ReplayResult["status"], Tone> = {
  closed: "success",
  next_run: "danger",
  blocked: "warning",
};

export const PURPOSE_WORDS: Record<ReplayRow["purpose"], string> = {
  prove: "Proof",
  verify: "Fix check",
  replay: "Replay",
  evolution: "Replay on a candidate",
};

export function ProofBadge({ proof: { label } }: { proof: Proof }): ReactNode {
  return <Badge tone={PROOF_TONES[label]}>{LABEL_WORDS[label]}</Badge>;
}

export function ReplayBadge({ replay: { purpose, status, result, proof } }: { replay: ReplayRow }): ReactNode {
  if (status === "cancelled") return <Badge tone="neutral">Cancelled</Badge>;
  if (proof) return <ProofBadge proof={proof} />;
  if (!result) return <Badge tone="info">Running</Badge>;
  const words = purpose === "verify" ? FIX_WORDS : RESULT_WORDS;
  return (
    <Badge tone={RESULT_TONES[result.status]} title={result.status}>
      {words[result.status]}
    </Badge>
  );
}
