-- CreateIndex
CREATE INDEX "Finding_mergedIntoId_idx" ON "Finding"("mergedIntoId");

-- CreateIndex
CREATE INDEX "Finding_createdAt_idx" ON "Finding"("createdAt");

-- CreateIndex
CREATE INDEX "Opinion_actorId_createdAt_idx" ON "Opinion"("actorId", "createdAt");
