-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "model" TEXT;
