-- AlterTable
ALTER TABLE "Publication" ADD COLUMN     "fingerprint" TEXT,
ADD COLUMN     "said" JSONB;
