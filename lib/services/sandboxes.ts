import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { OpenSandbox } from "@/lib/ports/sandbox";
import { openSandbox } from "@/lib/sandbox/open-sandbox";

/** The switch is read at each use, so that turning it off holds for runs that are under way. */
export function sandboxOf(repositoryId: string): OpenSandbox {
  return async () => {
    if (await db().repository.count({ where: { id: repositoryId, sandbox: true } }))
      return openSandbox({ cacheKey: repositoryId });
    throw new AppError(
      "not_configured",
      "The sandbox is off for this repository. An admin switches it on in Settings → Repositories.",
    );
  };
}
