import type { Member } from "@/lib/db/generated/client";

const DAY_MS = 86_400_000;

/**
 * When the workspace cannot ask GitHub who is in an organization, only signing in proves membership, and that proof
 * lasts a day. After that the person has no access until they sign in again. Nothing is deleted.
 */
export function hasLapsed({ organization, checkProblem, confirmedAt }: Member): boolean {
  return organization !== null && checkProblem !== null && Date.now() - confirmedAt.getTime() > DAY_MS;
}
