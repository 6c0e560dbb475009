-- CreateEnum
CREATE TYPE "RunStatus" AS ENUM ('queued', 'running', 'waiting', 'finished', 'failed', 'cancelled');

-- AlterTable
ALTER TABLE "StepRun" ADD COLUMN     "output" TEXT,
ADD COLUMN     "skipped" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "text" TEXT;

-- CreateTable
CREATE TABLE "PipelineVersion" (
    "workspaceId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "yaml" TEXT NOT NULL,
    "savedBy" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PipelineVersion_pkey" PRIMARY KEY ("workspaceId","name","version")
);

-- CreateTable
CREATE TABLE "Trigger" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "pipeline" TEXT NOT NULL,
    "rule" JSONB NOT NULL,
    "nextAt" TIMESTAMP(3),
    "problem" TEXT,
    "addedById" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Trigger_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Firing" (
    "id" TEXT NOT NULL,
    "triggerId" TEXT NOT NULL,
    "repositoryId" TEXT,
    "pullRequestId" TEXT,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "notedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Firing_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PipelineRun" (
    "runId" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "pipeline" TEXT NOT NULL,
    "version" INTEGER,
    "status" "RunStatus" NOT NULL DEFAULT 'queued',
    "problem" TEXT,
    "dryRun" BOOLEAN NOT NULL DEFAULT false,
    "trigger" TEXT,
    "startedById" TEXT NOT NULL,
    "viaToken" TEXT,
    "repositoryId" TEXT,
    "pullRequestId" TEXT,
    "headSha" TEXT,
    "issueNumber" INTEGER,
    "baseRef" TEXT,
    "baseSha" TEXT,
    "branch" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "PipelineRun_pkey" PRIMARY KEY ("runId")
);

-- CreateIndex
CREATE INDEX "Trigger_workspaceId_idx" ON "Trigger"("workspaceId");

-- CreateIndex
CREATE INDEX "Firing_dueAt_idx" ON "Firing"("dueAt");

-- CreateIndex
CREATE INDEX "PipelineRun_workspaceId_createdAt_idx" ON "PipelineRun"("workspaceId", "createdAt");

-- CreateIndex
CREATE INDEX "PipelineRun_status_idx" ON "PipelineRun"("status");

-- CreateIndex
CREATE INDEX "PipelineRun_pullRequestId_idx" ON "PipelineRun"("pullRequestId");

-- CreateIndex
CREATE INDEX "PipelineRun_repositoryId_branch_idx" ON "PipelineRun"("repositoryId", "branch");

-- AddForeignKey
ALTER TABLE "PipelineVersion" ADD CONSTRAINT "PipelineVersion_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_addedById_fkey" FOREIGN KEY ("addedById") REFERENCES "Actor"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Firing" ADD CONSTRAINT "Firing_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Firing" ADD CONSTRAINT "Firing_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PipelineRun" ADD CONSTRAINT "PipelineRun_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PipelineRun" ADD CONSTRAINT "PipelineRun_startedById_fkey" FOREIGN KEY ("startedById") REFERENCES "Actor"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PipelineRun" ADD CONSTRAINT "PipelineRun_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PipelineRun" ADD CONSTRAINT "PipelineRun_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Every earlier pass was a run of pr_review.
INSERT INTO "PipelineRun" ("runId", "workspaceId", "pipeline", "status", "problem", "startedById", "repositoryId", "pullRequestId", "headSha", "createdAt", "finishedAt")
SELECT p."runId", r."workspaceId", 'pr_review',
  (CASE p."status"::text WHEN 'requested' THEN 'queued' WHEN 'in_progress' THEN 'running' WHEN 'failed' THEN 'failed' WHEN 'cancelled' THEN 'cancelled' ELSE 'finished' END)::"RunStatus",
  CASE WHEN p."status" = 'failed' THEN p."problem" END,
  p."requestedById", pr."repositoryId", pr."id", p."headSha", p."createdAt", p."finalizedAt"
FROM "Pass" p
JOIN "Run" r ON r."id" = p."runId"
JOIN "Space" s ON s."id" = p."spaceId"
JOIN "PullRequest" pr ON pr."id" = s."pullRequestId";
