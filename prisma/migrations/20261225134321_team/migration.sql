-- CreateEnum
CREATE TYPE "AdmissionKind" AS ENUM ('link', 'sign_in', 'login', 'organization');

-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "organization" TEXT;

-- AlterTable
ALTER TABLE "Pass" ADD COLUMN     "reportedAt" TIMESTAMP(3),
ADD COLUMN     "seenAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "confinedTo" TEXT;

-- AlterTable
ALTER TABLE "Workspace" ADD COLUMN     "chatProblem" TEXT,
ADD COLUMN     "chatUrlCipher" TEXT,
ADD COLUMN     "usesEnvironment" BOOLEAN NOT NULL DEFAULT true;

-- CreateTable
CREATE TABLE "SignInClient" (
    "id" TEXT NOT NULL,
    "apiUrl" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "secretCipher" TEXT NOT NULL,

    CONSTRAINT "SignInClient_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Admission" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "kind" "AdmissionKind" NOT NULL,
    "key" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "userId" TEXT,
    "issuerId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Admission_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Admission_key_idx" ON "Admission"("key");

-- CreateIndex
CREATE UNIQUE INDEX "Admission_workspaceId_kind_key_key" ON "Admission"("workspaceId", "kind", "key");

-- CreateIndex
CREATE INDEX "Pass_reportedAt_idx" ON "Pass"("reportedAt");

-- AddForeignKey
ALTER TABLE "Admission" ADD CONSTRAINT "Admission_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Admission" ADD CONSTRAINT "Admission_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Passes that ended before there were notifications are no news.
UPDATE "Pass" SET "reportedAt" = "createdAt", "seenAt" = "createdAt" WHERE status NOT IN ('requested', 'in_progress');
