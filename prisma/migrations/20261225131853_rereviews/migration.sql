-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "foldedByRuleId" TEXT,
ADD COLUMN     "onUnchangedCode" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Pass" ADD COLUMN     "finalLedger" JSONB;

-- AlterTable
ALTER TABLE "Placement" ADD COLUMN     "past" JSONB;

-- CreateTable
CREATE TABLE "LearnedRule" (
    "id" TEXT NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "paths" TEXT[],
    "text" TEXT NOT NULL,
    "originId" TEXT,
    "createdById" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LearnedRule_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "LearnedRule_repositoryId_idx" ON "LearnedRule"("repositoryId");

-- CreateIndex
CREATE INDEX "LearnedRule_originId_idx" ON "LearnedRule"("originId");

-- CreateIndex
CREATE INDEX "Finding_foldedByRuleId_idx" ON "Finding"("foldedByRuleId");

-- AddForeignKey
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_foldedByRuleId_fkey" FOREIGN KEY ("foldedByRuleId") REFERENCES "LearnedRule"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LearnedRule" ADD CONSTRAINT "LearnedRule_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LearnedRule" ADD CONSTRAINT "LearnedRule_originId_fkey" FOREIGN KEY ("originId") REFERENCES "Finding"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LearnedRule" ADD CONSTRAINT "LearnedRule_createdById_fkey" FOREIGN KEY ("createdById") REFERENCES "Actor"("id") ON DELETE CASCADE ON UPDATE CASCADE;
