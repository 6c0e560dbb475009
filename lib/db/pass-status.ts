import { passStatusOf, STATUS_WITHOUT_VERDICT, type PassStatus } from "@/lib/review/pass";
import { UNDER_WAY } from "@/lib/review/run-status";
import type { Transaction } from "./client";
import { Prisma, type Pass, type Run } from "./generated/client";

/** The status of the `Pass` named `p`. It reads the run only for one that has no verdict. */
export const PASS_STATUS = Prisma.raw(`coalesce(p."publishState"::text, (
  SELECT '${JSON.stringify(STATUS_WITHOUT_VERDICT)}'::jsonb ->> status::text FROM "Run" WHERE id = p."runId"
))`);

export const REVIEWING: Prisma.PassWhereInput = { publishState: null, run: { status: { in: UNDER_WAY } } };
export const BUSY: Prisma.PassWhereInput = { OR: [REVIEWING, { publishState: "publishing" }] };
export const FAILED: Prisma.PassWhereInput = { publishState: null, run: { status: "failed" } };

/** For a pass that was read without its run. */
export async function loadPassStatus(tx: Transaction, pass: Pick<Pass, "runId" | "publishState">): Promise<PassStatus> {
  if (pass.publishState) return pass.publishState;
  const { status } = await tx.run.findUniqueOrThrow({ where: { id: pass.runId }, select: { status: true } });
  return passStatusOf(pass, status);
}

/** `problem` says why it failed, or why its last publication did not go through. */
export function statusAndProblemOf(
  pass: Pick<Pass, "publishState" | "publishProblem">,
  run: Pick<Run, "status" | "problem">,
): { status: PassStatus; problem: string | null } {
  const status = passStatusOf(pass, run.status);
  return { status, problem: status === "failed" ? run.problem : pass.publishProblem };
}
