import { AppError, type AppErrorCode } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";

export type FailureCode = AppErrorCode | "internal";

/** An outcome as a value, since an error loses its message and its class on the way to the browser. */
export type Result<T> = { ok: true; data: T } | { ok: false; error: { code: FailureCode; message: string } };

/** Only the message of an `AppError` is fit to show. Any other failure goes to the log. */
export async function toResult<T>(work: () => Promise<T>): Promise<Result<T>> {
  try {
    return { ok: true, data: await work() };
  } catch (error) {
    if (error instanceof AppError) return { ok: false, error: { code: error.code, message: error.message } };
    logger.error({ err: error }, "A request failed");
    return { ok: false, error: { code: "internal", message: "Something went wrong. The server's log has the cause." } };
  }
}
