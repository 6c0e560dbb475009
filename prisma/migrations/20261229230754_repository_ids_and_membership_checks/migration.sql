-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "checkProblem" TEXT,
ADD COLUMN     "confirmedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "formerNames" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "hostId" TEXT,
ADD COLUMN     "identifiedAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "alsoOpens" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "DeletedUsage" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "day" TIMESTAMP(3) NOT NULL,
    "usage" JSONB NOT NULL,

    CONSTRAINT "DeletedUsage_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "DeletedUsage_workspaceId_day_idx" ON "DeletedUsage"("workspaceId", "day");

-- CreateIndex
CREATE UNIQUE INDEX "Repository_workspaceId_hostId_key" ON "Repository"("workspaceId", "hostId");

-- AddForeignKey
ALTER TABLE "DeletedUsage" ADD CONSTRAINT "DeletedUsage_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;
