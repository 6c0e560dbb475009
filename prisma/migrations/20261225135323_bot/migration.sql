-- AlterTable
ALTER TABLE "Outbound" ADD COLUMN     "noteId" TEXT,
ALTER COLUMN "publicationId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "feedMarks" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "nextPollAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "pollError" TEXT;

-- CreateTable
CREATE TABLE "Bot" (
    "workspaceId" TEXT NOT NULL,
    "onSince" TIMESTAMP(3),
    "checksSince" TIMESTAMP(3),
    "login" TEXT,
    "appOwner" TEXT,
    "appUrl" TEXT,
    "webhookSecretCipher" TEXT,
    "deliveredAt" TIMESTAMP(3),

    CONSTRAINT "Bot_pkey" PRIMARY KEY ("workspaceId")
);

-- CreateTable
CREATE TABLE "BotEvent" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "news" JSONB NOT NULL,
    "questionSlot" TEXT,
    "actedAt" TIMESTAMP(3),
    "handledAt" TIMESTAMP(3),
    "outcome" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "BotEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Note" (
    "id" TEXT NOT NULL,
    "pullRequestId" TEXT NOT NULL,
    "sender" TEXT NOT NULL,
    "ended" BOOLEAN NOT NULL DEFAULT false,
    "problem" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Note_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CheckRun" (
    "passId" TEXT NOT NULL,
    "shown" JSONB NOT NULL,
    "writes" INTEGER NOT NULL DEFAULT 0,
    "settled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "CheckRun_pkey" PRIMARY KEY ("passId")
);

-- CreateTable
CREATE TABLE "Thread" (
    "findingId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "resolved" BOOLEAN NOT NULL,
    "readAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Thread_pkey" PRIMARY KEY ("findingId")
);

-- CreateIndex
CREATE INDEX "BotEvent_workspaceId_createdAt_idx" ON "BotEvent"("workspaceId", "createdAt");

-- CreateIndex
CREATE INDEX "BotEvent_questionSlot_idx" ON "BotEvent"("questionSlot");

-- CreateIndex
CREATE UNIQUE INDEX "BotEvent_workspaceId_key_key" ON "BotEvent"("workspaceId", "key");

-- CreateIndex
CREATE INDEX "Note_pullRequestId_idx" ON "Note"("pullRequestId");

-- CreateIndex
CREATE UNIQUE INDEX "Outbound_noteId_key" ON "Outbound"("noteId");

-- AddForeignKey
ALTER TABLE "Bot" ADD CONSTRAINT "Bot_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotEvent" ADD CONSTRAINT "BotEvent_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Bot"("workspaceId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Note" ADD CONSTRAINT "Note_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CheckRun" ADD CONSTRAINT "CheckRun_passId_fkey" FOREIGN KEY ("passId") REFERENCES "Pass"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Thread" ADD CONSTRAINT "Thread_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Outbound" ADD CONSTRAINT "Outbound_noteId_fkey" FOREIGN KEY ("noteId") REFERENCES "Note"("id") ON DELETE CASCADE ON UPDATE CASCADE;
