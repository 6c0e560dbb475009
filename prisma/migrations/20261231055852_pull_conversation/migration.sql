-- DropForeignKey
ALTER TABLE "Thread" DROP CONSTRAINT "Thread_findingId_fkey";

-- DropTable
DROP TABLE "Thread";

-- CreateTable
CREATE TABLE "PullConversation" (
    "pullRequestId" TEXT NOT NULL,
    "content" JSONB,
    "readAt" TIMESTAMP(3),
    "pullUpdatedAt" TIMESTAMP(3),
    "problem" TEXT,
    "changedAt" TIMESTAMP(3),
    "polledAt" TIMESTAMP(3),
    "nextReadAt" TIMESTAMP(3),

    CONSTRAINT "PullConversation_pkey" PRIMARY KEY ("pullRequestId")
);

-- AddForeignKey
ALTER TABLE "PullConversation" ADD CONSTRAINT "PullConversation_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;
-- These only asked for "Thread" to be read again. It was a copy of what GitHub has, as its successor is.
DELETE FROM "BotEvent" WHERE news->>'kind' = 'threads';
