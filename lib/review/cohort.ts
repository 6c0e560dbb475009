import { z } from "zod";

/** Changed files that are best read together. */
export const cohortSchema = z.object({
  /** Short, and unique within a change. */
  name: z.string(),
  /** In reading order: dependencies first, tests last. */
  paths: z.array(z.string()),
  /** How many other files import these, tests aside. Also 0 when imports were not read, as for a change of one file. */
  dependents: z.number().int(),
});
export type Cohort = z.infer<typeof cohortSchema>;
