import { z } from "zod";
import { db } from "@/lib/db/client";
import { handleEvent } from "@/lib/services/bot/handle-event";
import { EVENT_WORKFLOW } from "@/lib/services/bot/news";
import { advanceNote, NOTE_WORKFLOW } from "@/lib/services/publishing/notes";
import { failQuestionOnGitHub } from "@/lib/services/questions/answer";
import { defineWorkflow, stepped } from "./workflow";

export const botEventWorkflow = defineWorkflow({
  name: EVENT_WORKFLOW,
  input: z.string(),
  run: stepped(handleEvent),
  async fail(id, problem) {
    const data = { handledAt: new Date(), outcome: `Failed: ${problem}` };
    await db().botEvent.updateMany({ where: { id, handledAt: null }, data });
    await failQuestionOnGitHub(id, problem);
  },
});

export const botNoteWorkflow = defineWorkflow({
  name: NOTE_WORKFLOW,
  input: z.string(),
  run: stepped(advanceNote),
  async fail(id, problem) {
    await db().note.updateMany({ where: { id, ended: false }, data: { ended: true, problem } });
  },
});
