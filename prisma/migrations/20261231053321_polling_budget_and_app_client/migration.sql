-- AlterTable
ALTER TABLE "Connection" ADD COLUMN     "clientId" TEXT,
ADD COLUMN     "clientSecretCipher" TEXT;

-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "slowedMs" INTEGER;
