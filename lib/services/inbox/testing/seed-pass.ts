import { db } from "@/lib/db/client";
import type { PassStatus } from "@/lib/review/pass";
import type { Verdict } from "@/lib/review/verdict";
import type { Caller } from "@/lib/services/use-case";

const SHIP: Verdict = {
  outcome: "ship",
  confidence: 0.9,
  counts: { P0: 0, P1: 0, P2: 0, P3: 0 },
  reasons: [],
  incomplete: false,
  nothingRead: false,
};

interface SeededPass {
  status: PassStatus;
  verdict?: Partial<Verdict>;
  problem?: string;
}

/** Gives the workspace's pull request of that number a pass on its current head, as the inbox would find it. */
export async function seedPass({ workspaceId, actorId }: Caller, number: number, { verdict, ...pass }: SeededPass) {
  const { id, headSha, baseRef } = await db().pullRequest.findFirstOrThrow({
    where: { number, repository: { workspaceId } },
  });
  const run = await db().run.create({ data: { workspaceId, graph: {}, settings: {} } });
  const space = await db().space.create({ data: { pullRequestId: id } });
  return db().pass.create({
    data: {
      ...pass,
      spaceId: space.id,
      activeIn: { connect: { id: space.id } },
      runId: run.id,
      requestedById: actorId,
      number: 1,
      level: "balanced",
      headSha,
      baseRef,
      verdict: verdict && { ...SHIP, ...verdict },
    },
  });
}
