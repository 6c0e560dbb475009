import { z } from "zod";
import { ownCheckSchema } from "@/lib/github/check-runs";

/** What the bot writes by itself, outside any publication. */
export const noteWriteSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("comment"), key: z.string(), body: z.string() }),
  z.object({
    kind: z.literal("reply"),
    key: z.string(),
    body: z.string(),
    thread: z.object({ commentId: z.number() }),
  }),
  ownCheckSchema.extend({ kind: z.literal("check"), key: z.string() }),
]);
export type NoteWrite = z.infer<typeof noteWriteSchema>;
