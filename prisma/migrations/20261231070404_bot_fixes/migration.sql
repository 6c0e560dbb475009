-- AlterTable
ALTER TABLE "BotEvent" ADD COLUMN     "answerDueAt" TIMESTAMP(3),
ADD COLUMN     "fixId" TEXT;

-- CreateIndex
CREATE INDEX "BotEvent_fixId_idx" ON "BotEvent"("fixId");

-- CreateIndex
CREATE INDEX "BotEvent_answerDueAt_idx" ON "BotEvent"("answerDueAt");

-- AddForeignKey
ALTER TABLE "BotEvent" ADD CONSTRAINT "BotEvent_fixId_fkey" FOREIGN KEY ("fixId") REFERENCES "Fix"("id") ON DELETE SET NULL ON UPDATE CASCADE;
