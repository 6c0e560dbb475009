import { env } from "@/lib/config/env";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import { paceFor, type Resource } from "@/lib/github/rate-limit";
import { gitHubFor } from "./github-for";

export interface PollingTurn {
  /** False while only the reserve for reviews and publishing is left. */
  mayPoll: boolean;
  /** When to ask again, whether or not it may poll now. */
  nextAt: Date;
}

/** Whatever polls GitHub by itself asks this before each poll. What a person asks for does not. */
export async function pollingTurn(repository: Repository, resource: Resource = "core"): Promise<PollingTurn> {
  const { id, workspaceId } = repository;
  // A connection that cannot be read fails the poll, which is where a person sees the cause.
  const gitHub = await gitHubFor(workspaceId).catch(() => null);
  const { mayPoll, waitMs } = paceFor(gitHub?.rateLimit(repository, resource) ?? null, Date.now());
  const usualMs = env("CONTROL_CENTER_POLL_SECONDS") * 1000;

  const slowedMs = waitMs > usualMs ? waitMs : null;
  if (resource === "core" && slowedMs !== repository.slowedMs) {
    await db().repository.updateMany({ where: { id }, data: { slowedMs } });
    if (slowedMs === null || repository.slowedMs === null) await announce(db(), workspaceId);
  }
  return { mayPoll, nextAt: new Date(Date.now() + (slowedMs ?? usualMs)) };
}
