import { AppError } from "@/lib/app-error";
import type { Caller } from "@/lib/services/use-case";

/**
 * The admin who made a sign-in link could be the one using it, so such a session may do nothing outside that admin's
 * workspace.
 */
export function refuseIfConfined({ confined }: Caller): void {
  if (!confined) return;
  throw new AppError(
    "forbidden",
    "You signed in with an admin's link, which opens this workspace only. Sign in with GitHub to do this.",
  );
}
