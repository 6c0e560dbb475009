import { GitHubError } from "./github-error";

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
