import type { Member } from "@/lib/db/generated/client";

const DAY_MS = 86_400_000;

/**
 * Where the workspace cannot ask GitHub who is in an organization, only a sign-in shows it, and that counts for a day.
 * Nothing of theirs works until the next one, and nothing is deleted.
 */
export function hasLapsed({ organization, checkProblem, confirmedAt }: Member): boolean {
  return organization !== null && checkProblem !== null && Date.now() - confirmedAt.getTime() > DAY_MS;
}
