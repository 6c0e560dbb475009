import { actorIdOf } from "@/lib/db/actors";
import { db } from "@/lib/db/client";
import { loadFilings } from "@/lib/db/filings";
import { loadLedger, lockSpace } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import type { FindingStore } from "@/lib/ports/store";
import { claimSchema } from "@/lib/review/finding";
import { groupBy } from "@/lib/util/collections";
import { markFoundAgain, placementColumns, saveCheck } from "./carried-findings";
import { shownLive, writeLive, type PassScope } from "./run-scope";

export function postgresFindingStore(scope: PassScope): FindingStore {
  const { workspaceId, spaceId, passId } = scope;
  return {
    ledger: () => loadLedger(db(), passId),

    filingsBy: (agent, path) => loadFilings(db(), { passId, by: { agent, path } }),

    async saveFiling(filing) {
      const { id, agent, model, fold, trail = [], raisedIn, ...statement } = storable(filing);
      const authorId = await actorIdOf(db(), workspaceId, "agent", agent);
      const place = placementColumns(statement);
      // The rule may have been deleted since the review began.
      const rule = fold?.by === "rule" ? await db().learnedRule.findUnique({ where: { id: fold.ruleId } }) : null;
      const claim = {
        ...claimSchema.parse(statement),
        trail,
        raisedIn,
        foldedByRuleId: rule?.id ?? null,
        onUnchangedCode: fold?.by === "unchanged_code",
      };
      await writeLive(scope, async (tx) => {
        await tx.filing.upsert({ where: { id }, create: { id, spaceId, authorId, model, ...claim }, update: claim });
        await tx.placement.upsert({
          where: { passId_filingId: { passId, filingId: id } },
          create: { passId, filingId: id, ...place },
          update: place,
        });
      });
    },

    async withdrawFiling(id) {
      await writeLive(scope, async (tx) => {
        await lockSpace(tx, spaceId);
        await tx.$executeRaw`
          DELETE FROM "Filing" f WHERE id = ${id} AND state = 'open' AND edit IS NULL AND "mergedIntoId" IS NULL
            AND "raisedIn" IS NULL
            AND NOT EXISTS (SELECT FROM "Filing" WHERE "mergedIntoId" = f.id)
            AND NOT EXISTS (SELECT FROM "Opinion" WHERE "filingId" = f.id)
            AND NOT EXISTS (SELECT FROM "Placement" WHERE "filingId" = f.id AND "passId" <> ${passId})`;
      });
    },

    async addOpinion({ agent, ...opinion }) {
      const data = {
        ...storable(opinion),
        passId,
        actorId: await actorIdOf(db(), workspaceId, "agent", agent),
      };
      await shownLive(scope, db().opinion.createMany({ data, skipDuplicates: true }));
    },

    async saveRanking(ranks) {
      await writeLive(scope, async (tx) => {
        await lockSpace(tx, spaceId);
        await tx.$executeRaw`
          UPDATE "Filing" f SET "leadRank" = given.rank - 'id'
          FROM "Placement" p LEFT JOIN jsonb_array_elements(${JSON.stringify(ranks)}::jsonb) AS given (rank) ON given.rank ->> 'id' = p."filingId"
          WHERE p."passId" = ${passId} AND f.id = p."filingId"`;
      });
    },

    markFoundAgain: (findingId, how) => markFoundAgain(scope, findingId, how),

    saveCheck: (findingId, check) => saveCheck(scope, findingId, storable(check)),

    async merge(merges) {
      if (merges.length === 0) return;
      await writeLive(scope, async (tx) => {
        await lockSpace(tx, spaceId);
        for (const [into, members] of groupBy(merges, (merge) => merge.into)) {
          const ids = members.map(({ filingId }) => filingId);
          if ((await tx.filing.count({ where: { id: { in: [into, ...ids] }, state: { not: "open" } } })) > 0) continue;
          await tx.filing.updateMany({ where: { spaceId, id: { in: ids } }, data: { mergedIntoId: into } });
        }
      });
    },
  };
}
