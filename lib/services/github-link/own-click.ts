import { AppError } from "@/lib/app-error";
import type { Caller } from "@/lib/services/use-case";

/** Why this caller may not act as the person on GitHub; null if it is the person's own click. */
export function whyNotOwnClick({ inPerson, token, confined }: Caller): string | null {
  if (token || !inPerson) return "Only a person's own click in Control Center can use their GitHub account.";
  // The admin who made the link could be the one using it.
  return confined ? "You signed in with an admin's link. Sign in with GitHub to use your own GitHub account." : null;
}

export function requireOwnClick(caller: Caller): void {
  const reason = whyNotOwnClick(caller);
  if (reason) throw new AppError("forbidden", reason);
}
