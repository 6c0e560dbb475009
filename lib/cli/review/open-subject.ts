import { resolve } from "node:path";
import { AppError } from "@/lib/app-error";
import { openLocalCheckout } from "@/lib/git/local-checkout";
import type { Subject } from "./subject";

export interface SubjectOptions {
  repo?: string;
  base?: string;
  head?: string;
  staged?: boolean;
}

export async function openSubject(
  pull: string | undefined,
  { repo = ".", base, head, staged }: SubjectOptions,
  signal: AbortSignal,
): Promise<Subject> {
  if (staged && (pull !== undefined || head !== undefined))
    throw new AppError("invalid", "--staged reviews the index, so it goes with neither a pull request nor --head.");
  if (pull === undefined)
    return { ...(await openLocalCheckout({ repoDir: repo, base, head, staged })), repository: resolve(repo) };
  if (base !== undefined || head !== undefined) {
    throw new AppError(
      "invalid",
      "A pull request has its own base and head. Leave out either it, or --base and --head.",
    );
  }
  // A local review should not wait for the GitHub client to load.
  const { openPull } = await import("./open-pull");
  return openPull(pull, repo, signal);
}
