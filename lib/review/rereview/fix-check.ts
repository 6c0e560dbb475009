import { z } from "zod";
import { replayResultSchema } from "@/lib/review/replay/result";

/** Whether a finding still held at one commit. */
export const fixCheckSchema = z.object({
  headSha: z.string(),
  result: replayResultSchema,
  /** The code behind each of the result's refs; null for a file that is gone. */
  evidence: z.array(z.object({ ref: z.string(), code: z.string().nullable() })),
  /** Its frozen test was run. Otherwise it was checked by reading. */
  byTest: z.literal(true).optional(),
});
export type FixCheck = z.infer<typeof fixCheckSchema>;

/** A ref is `COMMIT:PATH:START-END`, or `COMMIT:PATH` for a file that is gone. A path may hold colons itself. */
export function pathOfEvidence({ ref, code }: FixCheck["evidence"][number]): string {
  return ref.slice(ref.indexOf(":") + 1, code === null ? undefined : ref.lastIndexOf(":"));
}
