import { AppError } from "@/lib/app-error";
import { deleteUnusedBlobs } from "@/lib/db/blobs";
import type { Transaction } from "@/lib/db/client";
import type { Fix as FixRow } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { findingWith, isLive, type Finding } from "@/lib/review/finding";
import { isStopped, UNDER_WAY } from "@/lib/review/run-status";
import type { EventType } from "@/lib/services/audit/describe-event";
import type { RunEvent, RunKind } from "@/lib/services/runs/kind";
import { findFix } from "./stored-fix";

type Subject = Pick<FixRow, "pullRequestId" | "findingIds" | "headSha">;

export const fixKind: RunKind = {
  name: "fix",
  queue: "replays",
  permission: "review",

  async event(tx, { id: runId, workspaceId }, act) {
    return fixEvent(`fix.${act}`, await findFix(tx, workspaceId, { runId }));
  },

  /** It starts afresh, at the pull request's head as it is now. */
  async beforeRetry(tx, { id: runId, workspaceId, status }) {
    if (!isStopped(status)) throw new AppError("conflict", "This fix has its patch.");
    const { pullRequestId, pullRequest, findingIds } = await findFix(tx, workspaceId, { runId });
    const { headSha } = pullRequest;
    const { passId } = await liveFindings(tx, pullRequestId, findingIds);
    if (await twinOf(tx, { pullRequestId, findingIds, headSha }))
      throw new AppError("conflict", "Another fix of these findings is under way.");

    const files = await tx.artifact.findMany({ where: { runId } });
    await tx.artifact.deleteMany({ where: { runId } });
    await deleteUnusedBlobs(
      tx,
      workspaceId,
      files.map(({ blobHash }) => blobHash),
    );
    await tx.fix.update({ where: { runId }, data: { passId, headSha, stage: null } });
  },
};

export function fixEvent(
  type: EventType,
  { pullRequestId, findingIds }: Subject,
  more: Record<string, string> = {},
): RunEvent {
  return {
    type,
    subjectId: findingIds[0] ?? pullRequestId,
    data: { pullRequestId, number: findingIds.length, ...more },
  };
}

/** The id of a fix that is under way at this head for all of these findings. Ask under the lock of the space. */
export async function twinOf(tx: Transaction, { pullRequestId, headSha, findingIds }: Subject): Promise<string | null> {
  const where = { pullRequestId, headSha, findingIds: { hasEvery: findingIds }, run: { status: { in: UNDER_WAY } } };
  return (await tx.fix.findFirst({ where, select: { id: true } }))?.id ?? null;
}

/** As they stand in the latest pass that has any of them, each once. Throws if one is not live there. */
export async function liveFindings(
  tx: Transaction,
  pullRequestId: string,
  ids: string[],
): Promise<{ passId: string; findings: Finding[] }> {
  const pass = await tx.pass.findFirst({
    where: { space: { pullRequestId }, placements: { some: { filingId: { in: ids } } } },
    orderBy: { number: "desc" },
    select: { id: true },
  });
  if (!pass) throw new AppError("not_found", "There is no such finding in this review.");
  const findings = await findingsIn(tx, pass.id, ids);
  const closed = findings.find((finding) => !isLive(finding));
  if (closed) throw new AppError("conflict", `“${closed.title}” is ${closed.status}. Reopen it to have it fixed.`);
  return { passId: pass.id, findings };
}

export async function findingsIn(tx: Transaction, passId: string, ids: string[]): Promise<Finding[]> {
  const all = (await loadAssessment(tx, passId))?.findings ?? [];
  const found = ids.map((id) => {
    const finding = findingWith(all, id);
    if (!finding) throw new AppError("not_found", "There is no such finding in this review.");
    return finding;
  });
  return [...new Set(found)];
}
