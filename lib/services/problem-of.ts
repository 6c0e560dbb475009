import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";

/** What a person is told of work that failed in the background. An unexpected error goes to the log alone. */
export function problemOf(error: unknown, logged: string, about: Record<string, string>): string {
  if (error instanceof AppError) return error.message;
  logger.error({ err: error, ...about }, logged);
  return "Control Center met an unexpected error, which the server's log names.";
}
