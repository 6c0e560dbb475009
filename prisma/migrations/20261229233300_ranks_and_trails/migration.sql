-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "leadRank" JSONB,
ADD COLUMN     "trail" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Opinion" ADD COLUMN     "correction" TEXT,
ADD COLUMN     "priority" TEXT;
