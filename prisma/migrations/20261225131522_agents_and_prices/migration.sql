-- AlterTable
ALTER TABLE "Workspace" ADD COLUMN     "priceEdits" JSONB NOT NULL DEFAULT '{}';

-- CreateTable
CREATE TABLE "Agent" (
    "workspaceId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "brief" TEXT,
    "connectionId" TEXT,
    "model" TEXT,
    "effort" TEXT,

    CONSTRAINT "Agent_pkey" PRIMARY KEY ("workspaceId","name")
);

-- AddForeignKey
ALTER TABLE "Agent" ADD CONSTRAINT "Agent_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Agent" ADD CONSTRAINT "Agent_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE NO ACTION ON UPDATE CASCADE;
