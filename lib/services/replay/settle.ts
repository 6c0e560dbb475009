import { actorIdOf } from "@/lib/db/actors";
import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { refreshVerdict } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import { updatePast } from "@/lib/db/store/carried-findings";
import { proofSchema, type Proof } from "@/lib/review/replay/proof";
import { blocked, type ReplayResult } from "@/lib/review/replay/result";
import type { FixCheck } from "@/lib/review/rereview/fix-check";
import { recordEvent } from "@/lib/services/events";
import { shortSha } from "@/lib/util/format";
import { storeResult } from "./end-replay";

export interface Settlement {
  result: ReplayResult;
  proof?: Proof;
  check?: FixCheck | null;
}

type Row = Prisma.ReplayGetPayload<{ include: { case: true } }>;

export function stale(headSha: string): Settlement {
  return { result: blocked(`The evidence is stale: the pull request moved on to ${shortSha(headSha)} meanwhile.`) };
}

/** What is left of a fix check by now. Call it under `lockSpace`, which a push takes too. */
async function standing(tx: Transaction, spaceId: string, rootId: string, made: Settlement): Promise<Settlement> {
  const { check } = made;
  if (!check) return made;
  const { headSha } = await tx.space.findUniqueOrThrow({ where: { id: spaceId } }).pullRequest();
  if (headSha !== check.headSha) return stale(headSha);
  if (check.result.status !== "closed" || check.byTest) return made;
  const foundAgain = await tx.placement.count({
    where: {
      filingId: rootId,
      pass: { headSha },
      OR: ["still_open", "reopened"].map((equals) => ({ past: { path: ["foundAgain"], equals } })),
    },
  });
  if (foundAgain === 0) return made;
  return { result: blocked("A reviewer found it again at this commit, so reading alone does not close it.") };
}

/** Stores a replay's result and moves its finding, under `lockRun`. Gives why its run counts as failed, if it does. */
export async function settle(tx: Transaction, replay: Row, made: Settlement): Promise<string | null> {
  const { id, purpose } = replay;
  const { workspaceId, findingId } = replay.case;
  const filed = findingId ? await tx.filing.findUnique({ where: { id: findingId } }) : null;
  if (!filed) return storeResult(tx, id, made.result);
  const rootId = filed.mergedIntoId ?? filed.id;
  const { result, check } = await standing(tx, filed.spaceId, rootId, made);
  const problem = await storeResult(tx, id, result, made.proof);
  const { activePassId: passId } = await tx.space.findUniqueOrThrow({ where: { id: filed.spaceId } });
  if (!passId) return problem;

  if (purpose === "prove") {
    const proof = made.proof ?? {
      replayId: id,
      headSha: "",
      label: "blocked",
      reason: result.reason ?? "",
      test: null,
      runs: [],
    };
    await saveProof(tx, replay, filed.id, passId, storable(proof));
  }
  if (check) await updatePast(tx, passId, rootId, { check: storable(check) });
  const fixed =
    result.status === "closed" &&
    (await tx.filing.updateMany({ where: { id: rootId, state: "open" }, data: { state: "resolved" } })).count > 0;
  if (fixed) await recordEvent(tx, { workspaceId, actorId: null }, "finding.fixed", rootId, { passId, check });
  if (check?.result.status === "next_run") await reopenIfResolved(tx, workspaceId, passId, rootId);
  await refreshVerdict(tx, passId);
  return problem;
}

/** Evidence that the defect is still there outweighs whatever resolved it. A dismissal never claimed that it was gone. */
async function reopenIfResolved(tx: Transaction, workspaceId: string, passId: string, id: string): Promise<void> {
  const { count } = await tx.filing.updateMany({ where: { id, state: "resolved" }, data: { state: "open" } });
  if (count === 0) return;
  await updatePast(tx, passId, id, { fixOutdated: true });
  await recordEvent(tx, { workspaceId, actorId: null }, "finding.found_again", id, { passId });
}

async function saveProof(
  tx: Transaction,
  { id, case: { workspaceId } }: Row,
  findingId: string,
  passId: string,
  proof: Proof,
): Promise<void> {
  await tx.replay.update({ where: { id }, data: { proof, headSha: proof.headSha || null } });
  const earlier = proofSchema.nullable().parse((await tx.filing.findUniqueOrThrow({ where: { id: findingId } })).proof);
  if (earlier?.label === "reproduced") return;
  await tx.filing.update({ where: { id: findingId }, data: { proof } });
  if (proof.label !== "reproduced") return;
  const actorId = await actorIdOf(tx, workspaceId, "tool", "sandbox");
  await tx.opinion.create({ data: { filingId: findingId, passId, actorId, stance: "confirm", reason: proof.reason } });
}
