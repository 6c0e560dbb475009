import { z } from "zod";
import type { Finding } from "./finding";
import { progressOf } from "./rereview/progress";

/** Changed files that are best read together. */
export const cohortSchema = z.object({
  /** Short, and unique within a change. */
  name: z.string(),
  /** In reading order: dependencies first, then their users, then tests, docs and settings. */
  paths: z.array(z.string()),
  /** How many other files import these, tests aside. Also 0 when imports were not read, as for a change of one file. */
  dependents: z.number().int(),
});
export type Cohort = z.infer<typeof cohortSchema>;

/**
 * The changed file of the top finding that is up front. One that a person closed still counts, and one that a person
 * filed does not, so that neither moves the diff under its reader.
 */
export function leadingPath(cohorts: Cohort[], findings: Finding[]): string | null {
  const leads = (finding: Finding): boolean =>
    finding.upFront &&
    finding.author.kind !== "person" &&
    progressOf(finding) !== "fixed" &&
    cohorts.some(({ paths }) => finding.path !== null && paths.includes(finding.path));
  return findings.find(leads)?.path ?? null;
}

export function startingAt(cohorts: Cohort[], path: string | null): Cohort[] {
  const first = cohorts.find(({ paths }) => path !== null && paths.includes(path));
  return first ? [first, ...cohorts.filter((cohort) => cohort !== first)] : cohorts;
}
