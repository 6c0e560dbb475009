import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { whileCurrent, type RunScope } from "@/lib/db/store/run-scope";
import type { Lab } from "@/lib/ports/replay";
import { patchSchema } from "@/lib/review/replay/patch";
import { replayResultSchema } from "@/lib/review/replay/result";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { redact } from "@/lib/secrets/redact";
import { admitCase, toCase } from "@/lib/services/replay/cases";
import { storeResult } from "@/lib/services/replay/end-replay";
import { loadTrace } from "@/lib/services/replay/load-trace";
import { sessionOf } from "@/lib/services/replay/session";
import { nextFailure } from "./next-failure";

/** Then a case that no patch closes stops taking up every night. */
const MAX_CANDIDATES_PER_CASE = 3;

export function labOfRun(scope: RunScope): Lab {
  const { workspaceId, runId } = scope;
  return {
    async resumeSeeded() {
      await whileCurrent(scope, async (tx) => {
        const seed = await tx.replayCase.findFirst({
          where: { workspaceId, seeded: true },
          orderBy: { createdAt: "asc" },
        });
        if (!seed || (await tx.candidate.count({ where: { runId } })) > 0) return;
        const { count } = await tx.replayCase.updateMany({
          where: { id: seed.id, seeded: true },
          data: { seeded: false },
        });
        if (count > 0) await tx.candidate.create({ data: { runId, caseId: seed.id } });
      });
    },

    nextFailure: () => nextFailure(scope),

    trace: (ref) => loadTrace(workspaceId, ref),

    async takeUp(written) {
      const { id: caseId } = await admitCase(workspaceId, written);
      await whileCurrent(scope, (tx) => tx.candidate.createMany({ data: { runId, caseId }, skipDuplicates: true }));
    },

    async experiment() {
      const candidate = await db().candidate.findUnique({ where: { runId }, include: { case: true, run: true } });
      if (!candidate) return null;
      const before = await db().candidate.findFirst({
        where: {
          caseId: candidate.caseId,
          runId: { not: runId },
          patch: { not: Prisma.DbNull },
          run: { replay: { result: { not: Prisma.DbNull } } },
        },
        include: { run: { select: { replay: true } } },
        orderBy: { createdAt: "desc" },
      });
      return {
        frozen: toCase(candidate.case),
        today: runSettingsSchema.parse(candidate.run.settings),
        patch: patchSchema.nullable().parse(candidate.patch),
        earlier: before && {
          patch: patchSchema.parse(before.patch),
          result: replayResultSchema.parse(before.run.replay?.result),
        },
      };
    },

    async savePatch(proposed) {
      const patch = storable({
        ...proposed,
        after: await redact(proposed.after),
        rationale: await redact(proposed.rationale),
      });
      await whileCurrent(scope, (tx) => tx.candidate.update({ where: { runId }, data: { patch } }));
    },

    async openReplay() {
      const { caseId } = await db().candidate.findUniqueOrThrow({ where: { runId } });
      const create = { id: runId, caseId, runId, purpose: "evolution" } as const;
      await whileCurrent(scope, (tx) =>
        tx.replay.upsert({ where: { id: runId }, create, update: { result: Prisma.DbNull } }),
      );
      return {
        ...(await sessionOf(scope)),
        sandbox: () => Promise.reject(new AppError("forbidden", "A scheduled run runs no commands.")),
        async end(result) {
          await whileCurrent(scope, async (tx) => {
            await storeResult(tx, runId, result);
            const seeded =
              result.status === "next_run" &&
              (await tx.candidate.count({ where: { caseId } })) < MAX_CANDIDATES_PER_CASE;
            await tx.replayCase.update({ where: { id: caseId }, data: { seeded } });
          });
        },
      };
    },
  };
}
