import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { answerStored } from "@/lib/services/questions/answer";
import { QUESTION_WORKFLOW } from "@/lib/services/questions/ask-question";

export function registerQuestionWorkflow(): void {
  DBOS.registerWorkflow(
    async (input: unknown): Promise<void> => {
      const answer = async (): Promise<void> => void (await answerStored(z.string().parse(input)));
      await DBOS.runStep(answer, { name: "answer", retriesAllowed: true });
    },
    { name: QUESTION_WORKFLOW },
  );
}
