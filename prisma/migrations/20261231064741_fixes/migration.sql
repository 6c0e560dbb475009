-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'fix';

-- CreateTable
CREATE TABLE "Fix" (
    "id" TEXT NOT NULL,
    "pullRequestId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "passId" TEXT NOT NULL,
    "findingIds" TEXT[],
    "headSha" TEXT NOT NULL,
    "stage" TEXT,
    "report" JSONB,
    "change" JSONB,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Fix_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Fix_runId_key" ON "Fix"("runId");

-- CreateIndex
CREATE INDEX "Fix_pullRequestId_createdAt_idx" ON "Fix"("pullRequestId", "createdAt");

-- AddForeignKey
ALTER TABLE "Fix" ADD CONSTRAINT "Fix_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Fix" ADD CONSTRAINT "Fix_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
