import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";
import { isDatabaseAway } from "@/lib/db/is-database-away";

/**
 * What a person is told of work that failed in the background. An unexpected error goes to the log alone. A database
 * that was away is no failure of the work: that error is thrown on, and the workflow runs its step again.
 */
export function problemOf(error: unknown, logged: string, about: Record<string, string>): string {
  if (isDatabaseAway(error)) throw error;
  if (error instanceof AppError) return error.message;
  logger.error({ err: error, ...about }, logged);
  return "Control Center met an unexpected error, which the server's log names.";
}
