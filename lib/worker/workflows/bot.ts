import { z } from "zod";
import { db } from "@/lib/db/client";
import { advanceNote, NOTE_WORKFLOW } from "@/lib/outbound/note";
import { handleEvent } from "@/lib/services/bot/handle-event";
import { EVENT_WORKFLOW } from "@/lib/services/bot/store-news";
import { stepped } from "./stepped";
import { defineWorkflow } from "./workflow";

export const botEventWorkflow = defineWorkflow({
  name: EVENT_WORKFLOW,
  jobOf: z.string().parse,
  run: stepped(handleEvent),
  async fail(id, problem) {
    const data = { handledAt: new Date(), outcome: `Failed: ${problem}` };
    await db().botEvent.updateMany({ where: { id, handledAt: null }, data });
  },
});

export const botNoteWorkflow = defineWorkflow({
  name: NOTE_WORKFLOW,
  jobOf: z.string().parse,
  run: stepped(advanceNote),
  async fail(id, problem) {
    await db().note.updateMany({ where: { id, ended: false }, data: { ended: true, problem } });
  },
});
