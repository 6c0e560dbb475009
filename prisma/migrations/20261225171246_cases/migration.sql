-- CreateEnum
CREATE TYPE "ReplayPurpose" AS ENUM ('prove', 'verify', 'replay', 'evolution');

-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "proof" JSONB;

-- CreateTable
CREATE TABLE "ReplayCase" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "intent" TEXT NOT NULL,
    "expectedOutcome" TEXT NOT NULL,
    "traceRefs" TEXT[],
    "findingId" TEXT,
    "repositoryId" TEXT,
    "seeded" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ReplayCase_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Replay" (
    "id" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "purpose" "ReplayPurpose" NOT NULL,
    "parentRunId" TEXT,
    "passId" TEXT,
    "headSha" TEXT,
    "result" JSONB,
    "proof" JSONB,
    "requestedBy" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "Replay_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CommandRun" (
    "id" TEXT NOT NULL,
    "sequence" SERIAL NOT NULL,
    "runId" TEXT NOT NULL,
    "pullRequestId" TEXT,
    "record" JSONB NOT NULL,

    CONSTRAINT "CommandRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Candidate" (
    "runId" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "patch" JSONB,
    "adoptedBy" TEXT,
    "ruleId" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Candidate_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "Arena" (
    "candidateId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "cases" JSONB NOT NULL,
    "status" "WorkStatus" NOT NULL DEFAULT 'running',
    "problem" TEXT,
    "report" JSONB,

    CONSTRAINT "Arena_pkey" PRIMARY KEY ("candidateId")
);

-- CreateIndex
CREATE UNIQUE INDEX "ReplayCase_findingId_key" ON "ReplayCase"("findingId");

-- CreateIndex
CREATE UNIQUE INDEX "ReplayCase_workspaceId_key_key" ON "ReplayCase"("workspaceId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Replay_runId_key" ON "Replay"("runId");

-- CreateIndex
CREATE INDEX "Replay_caseId_idx" ON "Replay"("caseId");

-- CreateIndex
CREATE INDEX "Replay_parentRunId_idx" ON "Replay"("parentRunId");

-- CreateIndex
CREATE INDEX "CommandRun_runId_idx" ON "CommandRun"("runId");

-- CreateIndex
CREATE INDEX "Candidate_caseId_idx" ON "Candidate"("caseId");

-- CreateIndex
CREATE UNIQUE INDEX "Arena_runId_key" ON "Arena"("runId");

-- AddForeignKey
ALTER TABLE "ReplayCase" ADD CONSTRAINT "ReplayCase_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReplayCase" ADD CONSTRAINT "ReplayCase_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReplayCase" ADD CONSTRAINT "ReplayCase_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Replay" ADD CONSTRAINT "Replay_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "ReplayCase"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Replay" ADD CONSTRAINT "Replay_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CommandRun" ADD CONSTRAINT "CommandRun_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Candidate" ADD CONSTRAINT "Candidate_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Candidate" ADD CONSTRAINT "Candidate_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "ReplayCase"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Arena" ADD CONSTRAINT "Arena_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("runId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Arena" ADD CONSTRAINT "Arena_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
