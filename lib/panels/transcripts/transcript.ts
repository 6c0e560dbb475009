import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { messageSchema, type Message } from "@/lib/ports/model";

export const transcriptSchema = z.object({
  messages: z.array(messageSchema),
  /** False for a document. */
  forked: z.boolean(),
  /** What of the source is not in the messages. */
  notes: z.array(z.string()),
});
export type Transcript = z.infer<typeof transcriptSchema>;

const DIFF = /^(?:From [\da-f]{40} |diff --git |--- \S.*\n\+\+\+ \S.*\n@@ )/;

export function requireSubject(messages: Message[]): void {
  const said = messages.filter(({ role, text }) => (role === "user" || role === "assistant") && text.trim() !== "");
  if (said.length === 0) {
    throw new AppError(
      "invalid",
      "There is nothing to review: it is empty. What design, plan, policy or decision is the subject?",
    );
  }
  if (said.every(({ text }) => DIFF.test(text.trimStart()))) {
    throw new AppError(
      "invalid",
      "This is a code diff, and a braintrust reviews a decision. Use a review of the pull request instead.",
    );
  }
}
