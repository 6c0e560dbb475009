import { z } from "zod";
import { advancePublication } from "@/lib/outbound/advance";
import { PUBLISH_WORKFLOW } from "@/lib/outbound/enqueue";
import { loadSending, stopPublication, whileSending } from "@/lib/outbound/publication";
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
