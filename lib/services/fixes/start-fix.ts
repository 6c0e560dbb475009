import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { lockSpace } from "@/lib/db/pass-facts";
import { MAX_FINDINGS_PER_FIX } from "@/lib/review/fix";
import { requireTestCommand } from "@/lib/sandbox/require-ready";
import { checkoutOfPull } from "@/lib/services/checkouts";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { requireModel } from "@/lib/services/runs/require-model";
import { runSettingsFor } from "@/lib/services/runs/settings";
import { startRun, type Starter } from "@/lib/services/runs/start";
import { sandboxOf } from "@/lib/services/sandboxes";
import { defineCommand, defineQuery } from "@/lib/services/use-case";
import { fixEvent, fixKind, liveFindings, twinOf } from "./fix-kind";

interface StartedFix {
  fixId: string;
  pullRequestId: string;
}

/**
 * Starts a fix at the pull request's present head, or gives the one that is under way there for these findings.
 * Starting the same id again does nothing.
 */
export async function requestFix(
  starter: Starter,
  filingIds: string[],
  id: string = crypto.randomUUID(),
): Promise<StartedFix> {
  const { workspaceId } = starter;
  const space = await db().space.findFirst({
    where: { filings: { some: { id: { in: filingIds } } }, pullRequest: { repository: { workspaceId } } },
  });
  if (!space) throw new AppError("not_found", "There is no such finding in this workspace.");
  const { pullRequestId } = space;
  if (await db().fix.count({ where: { id } })) return { fixId: id, pullRequestId };
  await requireModel(workspaceId);
  const pull = await refreshPull(pullRequestId);
  const settings = await runSettingsFor(workspaceId, pull, { scope: "changes" });

  return db().$transaction(async (tx) => {
    await lockSpace(tx, space.id);
    const { passId, findings } = await liveFindings(tx, pullRequestId, filingIds);
    const subject = { pullRequestId, headSha: pull.headSha, findingIds: findings.map((finding) => finding.id) };
    const twin = await twinOf(tx, subject);
    if (twin) return { fixId: twin, pullRequestId };
    const run = { id: `fix-${id}`, settings, repositoryId: pull.repositoryId };
    await startRun(tx, fixKind, starter, run, async (runId) => {
      await tx.fix.createMany({ data: { ...subject, id, runId, passId } });
      return fixEvent("fix.started", subject);
    });
    return { fixId: id, pullRequestId };
  });
}

export const startFix = defineCommand({
  permission: "review",
  input: z.object({
    findingIds: z
      .array(z.string().max(100))
      .min(1, "Choose a finding.")
      .max(MAX_FINDINGS_PER_FIX, `One fix takes at most ${MAX_FINDINGS_PER_FIX} findings.`),
  }),
  run: (caller, { findingIds }): Promise<StartedFix> => requestFix(caller, findingIds),
  subject: (_input, { pullRequestId }) => ({ pullRequestId }),
});

interface FixReadiness {
  /** Why no fix can be started. */
  refusal: string | null;
  /** Why no test would run on its patch. */
  untested: string | null;
}

/** What is missing, for a person to know before a model is paid. */
export const getFixReadiness = defineQuery({
  permission: "review",
  input: z.object({ pullRequestId: z.string() }),
  async run({ workspaceId }, { pullRequestId: id }): Promise<FixReadiness> {
    const pull = await db().pullRequest.findFirst({ where: { id, repository: { workspaceId } } });
    if (!pull) throw new AppError("not_found", "There is no such pull request in this workspace.");
    const testable = async (): Promise<unknown> =>
      requireTestCommand(await sandboxOf(pull.repositoryId)(), await checkoutOfPull(id));
    const [refusal, untested] = await Promise.all([
      requireModel(workspaceId).then(() => null, causeOf),
      testable().then(() => null, causeOf),
    ]);
    return { refusal, untested };
  },
});

function causeOf(error: unknown): string {
  if (error instanceof AppError) return error.message;
  throw error;
}
