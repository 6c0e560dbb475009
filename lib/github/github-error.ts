import { AppError } from "@/lib/app-error";

export type GitHubFault =
  | "auth"
  | "permission"
  | "not_found"
  /** Nothing was stored. Try again after `retryAfterMs`. */
  | "rate_limited"
  /** A 422 for a review with inline comments, which may pass without them. */
  | "anchor_refused"
  /** A 422 for approving or requesting changes: our own pull request, or a token that may not approve. */
  | "event_refused"
  /** Any other refusal. Nothing was stored. */
  | "refused"
  /** The request provably never arrived. */
  | "unreachable"
  /** A 5xx, a timeout or a cut connection: a write may or may not have been stored. */
  | "unclear";

export class GitHubError extends AppError {
  readonly retryAfterMs: number | null;

  constructor(
    readonly fault: GitHubFault,
    message: string,
    options: ErrorOptions & { retryAfterMs?: number } = {},
  ) {
    super(fault === "not_found" ? "not_found" : "upstream", message, options);
    this.retryAfterMs = options.retryAfterMs ?? null;
  }
}

export function isMissing(error: unknown): boolean {
  return error instanceof GitHubError && error.fault === "not_found";
}

/** Null when GitHub says that there is no such thing. Any other failure is thrown on. */
export function unlessMissing<T>(reading: Promise<T>): Promise<T | null> {
  return reading.catch((error: unknown) => {
    if (isMissing(error)) return null;
    throw error;
  });
}
