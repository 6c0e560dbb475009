import { expect } from "@playwright/test";
import { repeat } from "@/bench/figures";
import { db } from "@/lib/db/client";
import { REVIEWING } from "@/lib/db/pass-status";
import { startPass } from "@/lib/services/reviews/start-review";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import { refreshPull, type FreshPull } from "@/lib/services/pulls/refresh-pull";
import { invoke } from "@/lib/services/registry";
import type { Workspace } from "./workspace";

const LIMIT_MS = 900_000;
const PULLS_PER_REPOSITORY = 20;
/** Where the scripted engineer finds its P1. */
export const DEFECT = { path: "src/part-0.ts", code: "export const limit = total / count;" };

export interface BatchPull extends FreshPull {
  address: PullAddress;
}

function sources(files: number, lines: number, version: string): Record<string, string> {
  const text = (file: number): string =>
    Array.from({ length: lines }, (_, line) => `export const value${line} = measure("${version}", ${file});\n`).join(
      "",
    );
  return Object.fromEntries(Array.from({ length: files }, (_, file) => [`src/part-${file}.ts`, text(file)]));
}

/** Opens pull requests that each rewrite `files` files, in repositories that no worker has fetched yet. */
export async function openPulls(
  workspace: Workspace,
  { name, pulls, files, lines }: { name: string; pulls: number; files: number; lines: number },
): Promise<BatchPull[]> {
  const repositories = await repeat(Math.ceil(pulls / PULLS_PER_REPOSITORY), (index) =>
    workspace.gitHub.createRepository({ owner: "bench", name: `${name}-${index}`, files: sources(3, lines, "base") }),
  );
  for (let index = 0; index < pulls; index++) {
    const changed = sources(files, lines, `change ${index}`);
    changed[DEFECT.path] += `${DEFECT.code}\n`;
    await repositories[index % repositories.length]?.openPull({ title: `Change ${index}`, files: changed });
  }
  for (const { url } of repositories) await invoke(workspace.caller, "addToInbox", { reference: url });

  const stored = await db().pullRequest.findMany({
    where: { repository: { name: { in: repositories.map(({ ref }) => ref.name) } } },
    select: { id: true, number: true, repository: true },
    orderBy: { number: "asc" },
  });
  const batch: BatchPull[] = [];
  for (const { id, number, repository } of stored) {
    const address = { owner: repository.owner, repo: repository.name, number };
    batch.push({ ...(await refreshPull(id)), address });
  }
  return batch;
}

/** Queues a review of each, as Ask AI does once GitHub has answered. Gives the time until the last has its verdict. */
export async function reviewAll(workspace: Workspace, pulls: BatchPull[]): Promise<number> {
  const queuedAt = Date.now();
  for (const pull of pulls) await startPass(workspace.caller, pull, { level: "balanced", scope: "changes" });
  const where = { space: { pullRequestId: { in: pulls.map(({ id }) => id) } } };
  const underWay = (): Promise<number> => db().pass.count({ where: { ...where, ...REVIEWING } });
  await expect.poll(underWay, { timeout: LIMIT_MS, intervals: [1_000] }).toBe(0);
  const { _max: last } = await db().pass.aggregate({ where, _max: { finalizedAt: true } });
  for (const { id } of pulls) await workspace.verdictOf(id);
  return Number(last.finalizedAt) - queuedAt;
}
