import pino from "pino";
import { env } from "./env";
import { scrubLogLine } from "./scrub-log-line";

/** Logs only the stack: the errors of HTTP clients carry their whole request, credentials included. */
function describeError(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}

/** JSON lines on stderr. Pass a failure as `logger.error({ err }, "What could not be done")`. */
export const logger = pino(
  {
    level: env("LOG_LEVEL"),
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    serializers: { err: describeError },
    hooks: { streamWrite: scrubLogLine },
  },
  process.stderr,
);
