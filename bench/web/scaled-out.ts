import { existsSync, readFileSync } from "node:fs";
import { Skipped, type Bench } from "@/bench/bench";
import { Cluster } from "@/e2e/support/cluster";
import { closeDb } from "@/lib/db/client";
import { startStandInGitHub } from "@/lib/sample/github";
import { buildAll } from "@/scripts/build-steps.mjs";
import type { WebApp } from "./web-app";

export const WORKERS = 2;

export interface ScaledOut extends WebApp {
  /** The highest resident size so far, of the web server and of any worker. */
  peakBytes(): { web: number; worker: number };
  close(): Promise<void>;
}

/** Starts a web server and workers with these settings. This process uses their database until they are closed. */
export async function startScaledOut(bench: Bench, env: Record<string, string>): Promise<ScaledOut> {
  if (!existsSync("/proc/self/status")) throw new Skipped("Peak memory is read from /proc, so it needs Linux.");
  await buildAll();
  const gitHub = await startStandInGitHub({ reposDir: bench.newFolder() });
  const cluster = await Cluster.start({ workers: WORKERS, env });
  Object.assign(process.env, cluster.env);

  async function close(): Promise<void> {
    await closeDb();
    for (const name of Object.keys(cluster.env)) delete process.env[name];
    await Promise.all([cluster.close(), gitHub.close()]);
  }
  let closed: Promise<void> | undefined;
  return bench.closeLater({
    url: cluster.url,
    gitHub,
    peakBytes: () => ({
      web: peakOf(cluster.web.pid),
      worker: Math.max(...cluster.workers.map(({ pid }) => peakOf(pid))),
    }),
    close: () => (closed ??= close()),
  });
}

function peakOf(pid: number | undefined): number {
  return Number(/VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024;
}
