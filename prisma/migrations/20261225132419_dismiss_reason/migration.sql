-- CreateEnum
CREATE TYPE "DismissReason" AS ENUM ('wrong', 'intended', 'not_worth_it', 'duplicate');

-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "dismissReason" "DismissReason";
