export type AppErrorCode =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "not_configured"
  | "too_large"
  /** GitHub, git or a model endpoint failed. */
  | "upstream";

/** An expected failure. Its message is shown to people and models as it is: it names the cause and the fix, and holds no secret. */
export class AppError extends Error {
  constructor(
    readonly code: AppErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
