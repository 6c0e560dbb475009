-- AlterTable
ALTER TABLE "AgentRun" ADD COLUMN     "attempt" INTEGER NOT NULL;
