import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { postgresStore } from "@/lib/db/store/postgres-store";
import { postgresRunStore, withStepNote, type FailRun } from "@/lib/db/store/run-store";
import { pullHost } from "@/lib/github/pull-host";
import type { Checkout } from "@/lib/ports/checkout";
import type { PassPorts, Ports, RunPorts } from "@/lib/ports/ports";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPass, checkoutOfRun, earlierPassOf } from "@/lib/services/checkouts";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { labOfRun } from "@/lib/services/evolution/lab";
import { recordJuryVerdict } from "@/lib/services/panels/record-jury-verdict";
import { openFixReplay } from "@/lib/services/replay/session";
import { pipelineKind } from "@/lib/services/reviews/pipeline-kind";
import { stopRun } from "@/lib/services/runs/end";
import type { Attempt } from "@/lib/services/runs/kind";
import { sandboxOf } from "@/lib/services/sandboxes";
import { loadOnce } from "@/lib/util/collections";
import { hostWriterOfRun } from "./host-writer";

/** A coder's run gets its pass only when its pull request exists, so until there is one, each step looks again. */
export function portsOfRun({ scope, settings }: Attempt): Ports["forStep"] {
  const { workspaceId, runId } = scope;
  const [modelFor, hostWriter] = [agentModels(workspaceId), hostWriterOfRun(scope)];
  const fail: FailRun = (tx, problem) => stopRun(tx, pipelineKind, runId, "failed", problem);
  let withPass: PassPorts | undefined;

  return async (): Promise<RunPorts> => {
    if (withPass) return withPass;
    const row = await db().run.findUnique({
      where: { id: runId },
      select: {
        repository: true,
        pullRequest: { select: { number: true } },
        pass: { select: { id: true, spaceId: true, number: true, headSha: true } },
      },
    });
    const { repository, pullRequest, pass } = row ?? {};
    const sandbox = repository ? sandboxOf(repository.id) : noRepository;
    if (!repository || !pullRequest || !pass) {
      return {
        store: postgresRunStore(scope, fail),
        lab: labOfRun(scope),
        modelFor,
        hostWriter,
        sandbox,
        checkout: repository ? () => checkoutOfRun(runId) : noRepository,
      };
    }
    const { id: passId, spaceId, number, headSha } = pass;
    const { title, description } = settings;
    const checkouts = new Map<string, Promise<Checkout>>();
    return (withPass ??= {
      modelFor,
      hostWriter,
      sandbox,
      store: postgresStore({ ...scope, spaceId, passId }, fail),
      host: pullHost(
        () => gitHubFor(workspaceId),
        { ...repository, ...pullRequest },
        headSha,
        `${title}\n${description}`,
      ),
      earlierPass: () => earlierPassOf(spaceId, number),
      checkout: () =>
        loadOnce(checkouts, passId, () => withStepNote(scope, (show) => checkoutOfPass(passId, undefined, show))),
      openFixReplay: (finding) => openFixReplay({ ...scope, spaceId, passId }, finding, headSha, settings),
      onJury: (report) => recordJuryVerdict(workspaceId, passId, repository.id, report),
    });
  };
}

async function noRepository(): Promise<never> {
  throw new AppError("not_found", "This run has no repository.");
}
