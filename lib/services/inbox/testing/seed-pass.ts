import { db } from "@/lib/db/client";
import { BARE_RUN } from "@/lib/db/testing/seed-workspace";
import { hasVerdict, type PassStatus } from "@/lib/review/pass";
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
export async function seedPass(
  { workspaceId, actorId }: Caller,
  number: number,
  { status, verdict, problem }: SeededPass,
) {
  const { id, headSha, baseRef } = await db().pullRequest.findFirstOrThrow({
    where: { number, repository: { workspaceId } },
  });
  const ofRun = hasVerdict(status)
    ? {}
    : { status: { requested: "queued", in_progress: "running" }[status] ?? status, problem };
  const run = await db().run.create({ data: { ...BARE_RUN, ...ofRun, workspaceId, actorId } });
  const space = await db().space.create({ data: { pullRequestId: id } });
  return db().pass.create({
    data: {
      ...(hasVerdict(status) && { publishState: status, publishProblem: problem }),
      spaceId: space.id,
      activeIn: { connect: { id: space.id } },
      runId: run.id,
      number: 1,
      level: "balanced",
      headSha,
      baseRef,
      verdict: verdict && { ...SHIP, ...verdict },
    },
  });
}
