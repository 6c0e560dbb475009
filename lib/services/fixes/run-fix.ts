import { loadArtifact, storeArtifact } from "@/lib/db/artifacts";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { whileCurrent } from "@/lib/db/store/run-scope";
import { postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import { writeFix } from "@/lib/fix/write-fix";
import type { Checkout } from "@/lib/ports/checkout";
import type { Finding } from "@/lib/review/finding";
import { fixReportSchema } from "@/lib/review/fix";
import { relocator } from "@/lib/review/rereview/relocate";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPass, fetchCommits, openAt } from "@/lib/services/checkouts";
import { finishRun } from "@/lib/services/runs/end";
import type { Attempt } from "@/lib/services/runs/kind";
import { sandboxOf } from "@/lib/services/sandboxes";
import { findingsIn } from "./fix-kind";
import { keepProofs } from "./keep-proofs";
import { findFix, fixChangeSchema } from "./stored-fix";

export async function runFix({ scope, settings, signal }: Attempt): Promise<void> {
  const { workspaceId, runId } = scope;
  const row = await findFix(db(), workspaceId, { runId });
  const { headSha, pullRequest } = row;
  const { repository } = pullRequest;
  const reviewed = await checkoutOfPass(row.passId, signal);
  const checkout =
    reviewed.commits.headSha === headSha
      ? reviewed
      : await openAt(repository, await fetchCommits(repository, { ...pullRequest, headSha }, signal));
  const findings = await findingsIn(db(), row.passId, row.findingIds);

  const fix = await writeFix({
    findings: await Promise.all(findings.map((finding) => placeAt(checkout, reviewed, finding))),
    checkout,
    settings,
    signal,
    modelFor: agentModels(workspaceId),
    sandbox: sandboxOf(repository.id, scope),
    store: {
      ...postgresTranscriptStore(scope),
      async saveArtifact(name, bytes) {
        await whileCurrent(scope, (tx) => storeArtifact(tx, scope, name, bytes));
      },
      loadArtifact: (name) => loadArtifact(workspaceId, runId, name),
    },
    async onStage(stage) {
      await whileCurrent(scope, (tx) => tx.fix.updateMany({ where: { runId }, data: { stage } }));
    },
  });
  const report = storable(fixReportSchema.parse(fix));
  await finishRun(scope, async (tx) => {
    await tx.fix.updateMany({
      where: { runId },
      data: { report, change: fixChangeSchema.parse(fix), stage: null },
    });
    await keepProofs(tx, row, findings, report, settings);
    return null;
  });
}

/** The author may have pushed since the review. A suggestion for lines that have changed is dropped. */
async function placeAt(checkout: Checkout, reviewed: Checkout, finding: Finding): Promise<Finding> {
  const { path } = finding;
  if (checkout === reviewed || path === null) return finding;
  const [before, after] = await Promise.all(
    [reviewed, checkout].map((it) => it.readFile(path, "head").catch(() => null)),
  );
  const { edited: _, ...place } = relocator(
    { path, before: before ?? null, after: after ?? null },
    await checkout.changes(),
  )(finding);
  return { ...finding, ...place };
}
