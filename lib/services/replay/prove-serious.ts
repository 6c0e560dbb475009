import { db } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { isLive, isSerious } from "@/lib/review/finding";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { policyOf } from "@/lib/services/runs/start";
import { stableId } from "@/lib/util/stable-id";
import { caseOfFinding } from "./cases";
import { openReplay } from "./open-replay";

/** For the policy's switch. However often it is called, a finding gets one try in a pass. */
export async function proveSerious(runId: string): Promise<void> {
  const pass = await db().pass.findFirst({
    where: { runId, space: { pullRequest: { repository: { sandbox: true } } } },
    select: { id: true, run: { select: { workspaceId: true, settings: true } } },
  });
  if (!pass) return;
  const findings = (await loadAssessment(db(), pass.id))?.findings ?? [];
  const due = findings.filter(
    (it) => it.kind === "bug" && isSerious(it) && isLive(it) && (!it.proof || it.proof.label === "blocked"),
  );
  for (const finding of due) {
    const replay = {
      id: stableId("prove", pass.id, finding.id),
      purpose: "prove",
      passId: pass.id,
    } as const;
    await db().$transaction(async (tx) =>
      openReplay(
        tx,
        policyOf(pass.run.workspaceId),
        await caseOfFinding(tx, finding),
        replay,
        runSettingsSchema.parse(pass.run.settings),
      ),
    );
  }
}
