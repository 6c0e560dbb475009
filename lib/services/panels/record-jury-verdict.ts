import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";
import type { JuryReport } from "@/lib/review/panels/jury";
import { recordEvent } from "@/lib/services/events";

/** Never throws: a result stands whether or not it could be recorded. */
export async function recordJuryVerdict(
  workspaceId: string,
  subjectId: string,
  repositoryId: string | null,
  report: JuryReport,
): Promise<void> {
  const data = {
    repositoryId,
    mode: report.mode,
    outcome: report.result,
    consensus_level: report.consensusLevel,
    changed_direction: report.changedDirection,
  };
  await recordEvent(db(), { workspaceId, actorId: null }, "jury_verdict", subjectId, data).catch((err: unknown) =>
    logger.error({ err, subjectId }, "A jury's verdict could not be recorded"),
  );
}
