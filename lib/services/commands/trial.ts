import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import { UNDER_WAY } from "@/lib/review/run-status";
import { describeFailure } from "@/lib/sandbox/describe-failure";
import { requireReady } from "@/lib/sandbox/require-ready";
import { checkoutOfRepository } from "@/lib/services/checkouts";
import { findRepository } from "@/lib/services/repositories";
import { finishRun } from "@/lib/services/runs/end";
import type { Attempt, RunKind } from "@/lib/services/runs/kind";
import { runSettingsFor } from "@/lib/services/runs/settings";
import { startRun } from "@/lib/services/runs/start";
import { sandboxOf } from "@/lib/services/sandboxes";
import { defineCommand } from "@/lib/services/use-case";

/** Runs a repository's `setup` and tests on its default branch. It asks no model, and its result is how its run ends. */
export const trialKind: RunKind = {
  name: "trial",
  queue: "replays",
  permission: "admin",

  async event(tx, { repositoryId }) {
    const repository = await tx.repository.findUniqueOrThrow({ where: { id: repositoryId ?? "" } });
    return {
      type: "sandbox.trial_cancelled",
      subjectId: repository.id,
      data: { repository: formatRepoRef(repository) },
    };
  },

  beforeRetry: () => Promise.reject(new AppError("conflict", "Press Try it again, in Settings → Repositories.")),
};

/** Asking while one is under way gives that one. Only the latest is kept. */
export const tryCommands = defineCommand({
  permission: "admin",
  input: z.object({ repositoryId: z.string() }),
  async run(caller, { repositoryId }): Promise<{ runId: string }> {
    const repository = formatRepoRef(await findRepository(caller, repositoryId));
    await sandboxOf(repositoryId)();
    const subject = { title: repository, body: "", repositoryId };
    const settings = await runSettingsFor(caller.workspaceId, subject, { scope: "changes" });
    return db().$transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM "Repository" WHERE id = ${repositoryId} FOR NO KEY UPDATE`;
      const trials = { repositoryId, kind: "trial" } as const;
      const twin = await tx.run.findFirst({ where: { ...trials, status: { in: UNDER_WAY } } });
      if (twin) return { runId: twin.id };
      await tx.run.deleteMany({ where: trials });
      const event = { type: "sandbox.tried", subjectId: repositoryId, data: { repository } } as const;
      return { runId: await startRun(tx, trialKind, caller, { repositoryId, settings }, async () => event) };
    });
  },
});

export async function runTrial({ scope, run, signal }: Attempt): Promise<void> {
  const repositoryId = run.repositoryId ?? "";
  const sandbox = await sandboxOf(repositoryId, scope)();
  const { checkout } = await checkoutOfRepository(repositoryId);
  const { setup, suite, runnable } = await requireReady(sandbox, checkout, signal);
  const tests = await sandbox.run(
    { checkout, at: "head", setup, command: runnable(suite), stage: "Running the tests" },
    signal,
  );
  await finishRun(scope, async () =>
    tests.exitCode === 0 ? null : `The sandbox is set up, but the tests ${describeFailure(tests)}`,
  );
}
