-- CreateTable
CREATE TABLE "Question" (
    "id" TEXT NOT NULL,
    "pullRequestId" TEXT NOT NULL,
    "findingId" TEXT,
    "runId" TEXT NOT NULL,
    "askedBy" TEXT NOT NULL,
    "onGitHub" BOOLEAN NOT NULL,
    "text" TEXT NOT NULL,
    "answer" TEXT,
    "problem" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Question_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Question_runId_key" ON "Question"("runId");

-- CreateIndex
CREATE INDEX "Question_pullRequestId_createdAt_idx" ON "Question"("pullRequestId", "createdAt");

-- CreateIndex
CREATE INDEX "AgentRun_startedAt_idx" ON "AgentRun"("startedAt");

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
