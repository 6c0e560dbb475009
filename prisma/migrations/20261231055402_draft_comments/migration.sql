-- CreateTable
CREATE TABLE "DraftComment" (
    "id" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "pullRequestId" TEXT NOT NULL,
    "memberId" TEXT NOT NULL,
    "linkSessionId" TEXT,
    "anchor" JSONB NOT NULL,
    "originalCode" TEXT,
    "body" TEXT NOT NULL,
    "suggestedCode" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "DraftComment_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "DraftComment_version_key" ON "DraftComment"("version");

-- CreateIndex
CREATE INDEX "DraftComment_pullRequestId_memberId_idx" ON "DraftComment"("pullRequestId", "memberId");

-- CreateIndex
CREATE INDEX "DraftComment_linkSessionId_idx" ON "DraftComment"("linkSessionId");

-- AddForeignKey
ALTER TABLE "DraftComment" ADD CONSTRAINT "DraftComment_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DraftComment" ADD CONSTRAINT "DraftComment_memberId_fkey" FOREIGN KEY ("memberId") REFERENCES "Member"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DraftComment" ADD CONSTRAINT "DraftComment_linkSessionId_fkey" FOREIGN KEY ("linkSessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;
