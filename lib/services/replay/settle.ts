import { actorIdOf } from "@/lib/db/actors";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { lockSpace, refreshVerdict } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import { updatePast } from "@/lib/db/store/carried-findings";
import { proofSchema, type Proof } from "@/lib/review/replay/proof";
import type { ReplayResult } from "@/lib/review/replay/result";
import type { FixCheck } from "@/lib/review/rereview/fix-check";
import { endReplay } from "./session";

export interface Settlement {
  result: ReplayResult;
  proof?: Proof;
  check?: FixCheck | null;
}

type Row = Prisma.ReplayGetPayload<{ include: { case: true } }>;

/** Ends a replay and moves its finding, both or neither. */
export function settle(replay: Row, { result, check, ...made }: Settlement): Promise<void> {
  const {
    id,
    purpose,
    case: { workspaceId, findingId },
  } = replay;
  return db().$transaction(async (tx) => {
    const filed = findingId ? await tx.finding.findUnique({ where: { id: findingId } }) : null;
    if (filed) await lockSpace(tx, filed.spaceId);
    if (!(await endReplay(tx, id, result)) || !filed) return;
    const { activePassId: passId } = await tx.space.findUniqueOrThrow({ where: { id: filed.spaceId } });
    if (!passId) return;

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
    const rootId = filed.mergedIntoId ?? filed.id;
    if (check) await updatePast(tx, passId, rootId, { check: storable(check) });
    const fixed =
      result.status === "closed" &&
      (await tx.finding.updateMany({ where: { id: rootId, state: "open" }, data: { state: "resolved" } })).count > 0;
    if (fixed)
      await tx.event.create({ data: { workspaceId, type: "finding.fixed", subjectId: rootId, data: { passId } } });
    await refreshVerdict(tx, passId);
  });
}

async function saveProof(
  tx: Transaction,
  { id, case: { workspaceId } }: Row,
  findingId: string,
  passId: string,
  proof: Proof,
): Promise<void> {
  await tx.replay.update({ where: { id }, data: { proof, headSha: proof.headSha || null } });
  const earlier = proofSchema
    .nullable()
    .parse((await tx.finding.findUniqueOrThrow({ where: { id: findingId } })).proof);
  if (earlier?.label === "reproduced") return;
  await tx.finding.update({ where: { id: findingId }, data: { proof } });
  if (proof.label !== "reproduced") return;
  const actorId = await actorIdOf(tx, workspaceId, "tool", "sandbox");
  await tx.opinion.create({ data: { findingId, passId, actorId, stance: "confirm", reason: proof.reason } });
}
