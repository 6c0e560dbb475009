import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { whileCurrent, type RunScope } from "@/lib/db/store/run-scope";
import type { OpenSandbox, Sandbox, SandboxLog } from "@/lib/ports/sandbox";
import { openSandbox } from "@/lib/sandbox/open-sandbox";

/**
 * The switch and the saved commands are read at each use, so that a change holds for runs that are under way.
 *
 * @param scope the attempt whose pages show the stage and the log
 */
export function sandboxOf(repositoryId: string, scope?: RunScope): OpenSandbox {
  return async () => {
    const repository = await db().repository.findFirst({ where: { id: repositoryId, sandbox: true } });
    if (!repository)
      throw new AppError(
        "not_configured",
        "The sandbox is off for this repository. An admin switches it on in Settings → Repositories.",
      );
    const saved = { setup: repository.setupCommand, test: repository.testCommand };
    const sandbox = await openSandbox({ cacheKey: repositoryId, saved });
    return scope ? logged(sandbox, scope) : sandbox;
  };
}

function logged(sandbox: Sandbox, scope: RunScope): Sandbox {
  const { runId, attempt } = scope;
  return {
    ...sandbox,
    async run(job, signal) {
      let latest: SandboxLog = { stage: "Waiting for a free sandbox", output: "" };
      let writing: Promise<unknown> = Promise.resolve();
      const store = (running: boolean): Promise<unknown> => {
        const data = storable({ ...latest, attempt, running });
        const write = (): Promise<unknown> =>
          whileCurrent(scope, (tx) =>
            tx.sandboxLog.upsert({ where: { runId }, create: { runId, ...data }, update: data }),
          );
        // Each write replaces the last, so one that fails loses nothing, and must not end the command.
        return (writing = writing.then(write).catch(() => null));
      };
      const onLog = (log: SandboxLog): void => {
        latest = log;
        void store(true);
        job.onLog?.(log);
      };
      void store(true);
      return sandbox.run({ ...job, onLog }, signal).finally(() => store(false));
    },
  };
}
