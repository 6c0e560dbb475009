import { randomUUID } from "node:crypto";
import { AppError } from "@/lib/app-error";
import type { ReplaySession } from "@/lib/ports/replay";
import type { OpenSandbox } from "@/lib/ports/sandbox";
import { caseWordsOf } from "@/lib/replay/case-words";
import type { Finding } from "@/lib/review/finding";
import { traceRef } from "@/lib/review/replay/case";

/** The proof or the check of one finding, where no database keeps its evidence. */
export async function memorySession(finding: Finding, sandbox: OpenSandbox): Promise<ReplaySession> {
  const { intent, expectedOutcome } = await caseWordsOf(finding);
  const artifacts = new Map<string, Uint8Array>();
  return {
    id: randomUUID(),
    frozen: { id: `finding-${finding.id}`, intent, expected_outcome: expectedOutcome, source_trace_refs: [] },
    sandbox,
    saveArtifact: async (name, bytes) => void artifacts.set(name, bytes),
    loadArtifact: async (name) => artifacts.get(name) ?? null,
    trace: () => Promise.reject(new AppError("not_found", "The command line keeps no traces.")),
    recordCommand: async () => traceRef(randomUUID()),
    end: async () => {},
  };
}
