-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "postsAsMe" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Note" ADD COLUMN     "asAuthor" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "authorId" TEXT,
ADD COLUMN     "text" TEXT;

-- CreateTable
CREATE TABLE "GitHubLink" (
    "workspaceId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "apiUrl" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "login" TEXT NOT NULL,
    "clientId" TEXT,
    "tokenCipher" TEXT,
    "refreshCipher" TEXT,
    "expiresAt" TIMESTAMP(3),

    CONSTRAINT "GitHubLink_pkey" PRIMARY KEY ("workspaceId","userId")
);

-- CreateIndex
CREATE UNIQUE INDEX "GitHubLink_workspaceId_accountId_key" ON "GitHubLink"("workspaceId", "accountId");

-- AddForeignKey
ALTER TABLE "GitHubLink" ADD CONSTRAINT "GitHubLink_workspaceId_userId_fkey" FOREIGN KEY ("workspaceId", "userId") REFERENCES "Member"("workspaceId", "userId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Note" ADD CONSTRAINT "Note_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "Actor"("id") ON DELETE CASCADE ON UPDATE CASCADE;
