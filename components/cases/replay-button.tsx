import type { ReactNode } from "react";
import { RunButton } from "@/components/runs/run-buttons";
import type { ReplayRow } from "@/lib/services/replay/get-replays";

/** A fix check can resolve its finding, so it takes the right to triage. */
export function ReplayButton({ replay: { runId, status, purpose } }: { replay: ReplayRow }): ReactNode {
  return status && <RunButton runId={runId} status={status} needs={purpose === "verify" ? "triage" : "review"} />;
}
