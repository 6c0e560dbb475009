import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { db } from "@/lib/db/client";
import { answerStored } from "@/lib/services/questions/answer";
import { QUESTION_WORKFLOW } from "@/lib/services/questions/ask-question";
import { closeSideRuns } from "./close-side-runs";
import { defineWorkflow } from "./workflow";

export const questionWorkflow = defineWorkflow({
  name: QUESTION_WORKFLOW,
  jobOf: z.string().parse,
  run: (id) => DBOS.runStep(async () => void (await answerStored(id)), { name: "answer", retriesAllowed: true }),
  async fail(id, problem) {
    const where = { id, answer: null, problem: null };
    await closeSideRuns(await db().question.updateManyAndReturn({ where, data: { problem } }), problem);
  },
});
