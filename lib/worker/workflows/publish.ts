import { z } from "zod";
import { advancePublication, PUBLISH_WORKFLOW } from "@/lib/services/publishing/outbox";
import { loadSending, stopPublication, whileSending } from "@/lib/services/publishing/publication";
import { defineWorkflow, stepped } from "./workflow";

export const publishWorkflow = defineWorkflow({
  name: PUBLISH_WORKFLOW,
  input: z.string(),
  run: stepped(advancePublication),
  async fail(id, problem) {
    const sending = await loadSending(id);
    if (!sending) return;
    await whileSending(sending, (tx) => stopPublication(tx, sending, problem));
  },
});
