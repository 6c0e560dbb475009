-- AlterTable
ALTER TABLE "AgentRun" ADD COLUMN     "estimated" BOOLEAN NOT NULL DEFAULT false;
