-- DropIndex
DROP INDEX "Pass_reportedAt_idx";

-- CreateIndex
CREATE INDEX "CheckRun_settled_idx" ON "CheckRun"("settled");

-- CreateIndex
CREATE INDEX "Event_workspaceId_type_createdAt_idx" ON "Event"("workspaceId", "type", "createdAt");

-- CreateIndex
CREATE INDEX "Event_actorId_createdAt_idx" ON "Event"("actorId", "createdAt");

-- CreateIndex
CREATE INDEX "Opinion_passId_idx" ON "Opinion"("passId");

-- CreateIndex
CREATE INDEX "Pass_reportedAt_status_idx" ON "Pass"("reportedAt", "status");

-- CreateIndex
CREATE INDEX "Pass_requestedById_seenAt_status_idx" ON "Pass"("requestedById", "seenAt", "status");
