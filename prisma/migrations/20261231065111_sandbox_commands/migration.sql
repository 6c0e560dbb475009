-- AlterEnum
ALTER TYPE "RunKind" ADD VALUE 'trial';

-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "setupCommand" TEXT,
ADD COLUMN     "testCommand" TEXT;

-- CreateTable
CREATE TABLE "SandboxLog" (
    "runId" TEXT NOT NULL,
    "attempt" INTEGER NOT NULL,
    "stage" TEXT NOT NULL,
    "output" TEXT NOT NULL,
    "running" BOOLEAN NOT NULL,

    CONSTRAINT "SandboxLog_pkey" PRIMARY KEY ("runId")
);

-- AddForeignKey
ALTER TABLE "SandboxLog" ADD CONSTRAINT "SandboxLog_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
