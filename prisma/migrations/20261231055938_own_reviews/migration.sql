-- AlterTable
ALTER TABLE "Publication" ADD COLUMN     "problem" TEXT,
ADD COLUMN     "pullRequestId" TEXT,
ADD COLUMN     "signed" BOOLEAN NOT NULL DEFAULT false,
ALTER COLUMN "passId" DROP NOT NULL,
ALTER COLUMN "outcome" DROP NOT NULL;

UPDATE "Publication" publication SET "pullRequestId" = s."pullRequestId"
FROM "Pass" p JOIN "Space" s ON s.id = p."spaceId" WHERE p.id = publication."passId";

ALTER TABLE "Publication" ALTER COLUMN "pullRequestId" SET NOT NULL;

-- CreateIndex
CREATE INDEX "Publication_pullRequestId_idx" ON "Publication"("pullRequestId");

-- AddForeignKey
ALTER TABLE "Publication" ADD CONSTRAINT "Publication_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;
