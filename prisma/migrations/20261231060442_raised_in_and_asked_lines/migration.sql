-- AlterTable
ALTER TABLE "Filing" ADD COLUMN     "raisedIn" JSONB;

-- AlterTable
ALTER TABLE "Question" ADD COLUMN     "lines" JSONB,
ADD COLUMN     "path" TEXT;
