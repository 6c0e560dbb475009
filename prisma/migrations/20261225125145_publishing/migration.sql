-- CreateEnum
CREATE TYPE "PublicationStatus" AS ENUM ('sending', 'published', 'refused', 'outdated', 'stopped');

-- CreateEnum
CREATE TYPE "HoldUp" AS ENUM ('rate_limited', 'unclear');

-- CreateEnum
CREATE TYPE "OutboundState" AS ENUM ('planned', 'sending', 'sent');

-- AlterTable
ALTER TABLE "Publication" ADD COLUMN     "basis" TEXT NOT NULL,
ADD COLUMN     "fallback" JSONB,
ADD COLUMN     "heldBackIds" TEXT[],
ADD COLUMN     "holdUp" "HoldUp",
ADD COLUMN     "incomplete" BOOLEAN NOT NULL,
ADD COLUMN     "notices" TEXT[],
ADD COLUMN     "number" INTEGER NOT NULL,
ADD COLUMN     "outcome" TEXT NOT NULL,
ADD COLUMN     "resumesAt" TIMESTAMP(3),
ADD COLUMN     "sender" TEXT NOT NULL,
ADD COLUMN     "status" "PublicationStatus" NOT NULL DEFAULT 'sending';

-- CreateTable
CREATE TABLE "Outbound" (
    "marker" TEXT NOT NULL,
    "publicationId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "payload" JSONB NOT NULL,
    "findingIds" TEXT[],
    "state" "OutboundState" NOT NULL DEFAULT 'planned',
    "attemptedAt" TIMESTAMP(3),
    "url" TEXT,

    CONSTRAINT "Outbound_pkey" PRIMARY KEY ("marker")
);

-- CreateIndex
CREATE UNIQUE INDEX "Outbound_publicationId_position_key" ON "Outbound"("publicationId", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Publication_passId_number_key" ON "Publication"("passId", "number");

-- AddForeignKey
ALTER TABLE "Outbound" ADD CONSTRAINT "Outbound_publicationId_fkey" FOREIGN KEY ("publicationId") REFERENCES "Publication"("id") ON DELETE CASCADE ON UPDATE CASCADE;
