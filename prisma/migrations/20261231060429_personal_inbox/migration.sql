-- DropIndex
DROP INDEX "Pass_seenAt_publishState_idx";

-- AlterTable
ALTER TABLE "Pass" ADD COLUMN "seenBy" TEXT[] DEFAULT ARRAY[]::TEXT[];
UPDATE "Pass" p SET "seenBy" = ARRAY[r."actorId"]
FROM "Run" r WHERE r.id = p."runId" AND p."seenAt" IS NOT NULL AND r."actorId" IS NOT NULL;
ALTER TABLE "Pass" DROP COLUMN "seenAt";

-- AlterTable
ALTER TABLE "PullRequest" ADD COLUMN     "requestedTeams" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "ReviewRequest" (
    "pullRequestId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ReviewRequest_pkey" PRIMARY KEY ("pullRequestId","name")
);

-- CreateTable
CREATE TABLE "Team" (
    "workspaceId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "members" TEXT[],
    "problem" TEXT,
    "readAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Team_pkey" PRIMARY KEY ("workspaceId","name")
);

-- CreateTable
CREATE TABLE "ConversationDigest" (
    "pullRequestId" TEXT NOT NULL,
    "digest" JSONB NOT NULL,

    CONSTRAINT "ConversationDigest_pkey" PRIMARY KEY ("pullRequestId")
);

-- CreateTable
CREATE TABLE "DoneMark" (
    "actorId" TEXT NOT NULL,
    "pullRequestId" TEXT NOT NULL,
    "keys" TEXT[],

    CONSTRAINT "DoneMark_pkey" PRIMARY KEY ("actorId","pullRequestId")
);

-- CreateIndex
CREATE INDEX "ReviewRequest_name_idx" ON "ReviewRequest"("name");

-- CreateIndex
CREATE INDEX "DoneMark_pullRequestId_idx" ON "DoneMark"("pullRequestId");

-- CreateIndex
CREATE INDEX "Pass_publishState_idx" ON "Pass"("publishState");

-- AddForeignKey
ALTER TABLE "ReviewRequest" ADD CONSTRAINT "ReviewRequest_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Team" ADD CONSTRAINT "Team_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConversationDigest" ADD CONSTRAINT "ConversationDigest_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DoneMark" ADD CONSTRAINT "DoneMark_actorId_fkey" FOREIGN KEY ("actorId") REFERENCES "Actor"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DoneMark" ADD CONSTRAINT "DoneMark_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;

INSERT INTO "ReviewRequest" ("pullRequestId", name, at)
SELECT DISTINCT id, lower(login), "createdAt" FROM "PullRequest", unnest("requestedReviewers") login;

-- The lists are read once more, for the teams that they ask for.
UPDATE "Repository" SET etag = NULL;
