import { AppError } from "@/lib/app-error";
import type { Caller } from "@/lib/services/use-case";

/** The admin who made a session's link may be the one using it, so it does nothing that outreaches their workspace. */
export function refuseIfConfined({ confined }: Caller): void {
  if (!confined) return;
  throw new AppError(
    "forbidden",
    "You signed in with an admin's link, which opens this workspace only. Sign in with GitHub to do this.",
  );
}
