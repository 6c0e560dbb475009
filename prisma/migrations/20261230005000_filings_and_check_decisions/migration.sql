-- Only names change. A row of "Finding" was always one author's filing, and a "Decision" the answer to a check.
ALTER TABLE "Finding" RENAME TO "Filing";
ALTER TABLE "Filing" RENAME CONSTRAINT "Finding_pkey" TO "Filing_pkey";
ALTER TABLE "Filing" RENAME CONSTRAINT "Finding_spaceId_fkey" TO "Filing_spaceId_fkey";
ALTER TABLE "Filing" RENAME CONSTRAINT "Finding_authorId_fkey" TO "Filing_authorId_fkey";
ALTER TABLE "Filing" RENAME CONSTRAINT "Finding_foldedByRuleId_fkey" TO "Filing_foldedByRuleId_fkey";
ALTER INDEX "Finding_spaceId_idx" RENAME TO "Filing_spaceId_idx";
ALTER INDEX "Finding_foldedByRuleId_idx" RENAME TO "Filing_foldedByRuleId_idx";
ALTER INDEX "Finding_mergedIntoId_idx" RENAME TO "Filing_mergedIntoId_idx";
ALTER INDEX "Finding_createdAt_idx" RENAME TO "Filing_createdAt_idx";

ALTER TABLE "Placement" RENAME COLUMN "findingId" TO "filingId";
ALTER TABLE "Placement" RENAME CONSTRAINT "Placement_findingId_fkey" TO "Placement_filingId_fkey";
ALTER INDEX "Placement_findingId_idx" RENAME TO "Placement_filingId_idx";

ALTER TABLE "Opinion" RENAME COLUMN "findingId" TO "filingId";
ALTER TABLE "Opinion" RENAME CONSTRAINT "Opinion_findingId_fkey" TO "Opinion_filingId_fkey";
ALTER INDEX "Opinion_findingId_idx" RENAME TO "Opinion_filingId_idx";

ALTER TABLE "Decision" RENAME TO "CheckDecision";
ALTER TABLE "CheckDecision" RENAME CONSTRAINT "Decision_pkey" TO "CheckDecision_pkey";
ALTER TABLE "CheckDecision" RENAME CONSTRAINT "Decision_spaceId_fkey" TO "CheckDecision_spaceId_fkey";
ALTER TYPE "DecisionOutcome" RENAME TO "CheckDecisionOutcome";
